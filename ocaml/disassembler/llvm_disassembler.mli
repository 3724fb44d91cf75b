(** Turns machine code into assembly. The target must be registered first: see
    {!Llvm_all_backends}. *)

exception Error of string
(** No such disassembler exists. *)

(** Ways to print an instruction. *)
module Style : sig
  type t =
    | Markup  (** Tags around operands, as in [<reg:%eax>]. *)
    | HexImmediates
    | AlternateSyntax  (** The target's other syntax: Intel's, on x86. *)
    | Comments  (** Notes on what an instruction does, such as a shuffle's result. *)
    | Latency  (** A note on slow instructions; LLVM has it for few processors. *)
    | Color  (** ANSI escapes. *)
end

type lldisassembler
(** A disassembler for one processor. The garbage collector frees it. *)

val create : ?cpu:string -> ?features:string -> ?styles:Style.t list -> string -> lldisassembler
(** [create triple] is a disassembler for [triple]. [cpu] and [features] are as for
    {!Llvm_target.TargetMachine.create}.
    @raise Error if there is none for that triple, processor or style. *)

type instruction = {
  address : int64;
  size : int;  (** In bytes. *)
  text : string;  (** As in ["movl\t%edi, %eax"]. *)
}
(** One decoded instruction. *)

val instruction_at : ?address:int64 -> string -> int -> lldisassembler -> instruction option
(** [instruction_at ~address code offset d] is the instruction that starts at the byte
    [offset] of [code], or [None] if those bytes are not one. [address] is where [code]
    starts in memory, 0 by default. A relative branch shows the address that it goes to.
    @raise Llvm.Misuse unless [offset] is from 0 to the length of [code]. *)

val instructions : ?address:int64 -> string -> lldisassembler -> instruction list
(** [instructions ~address code d] is the instructions of [code], up to its end or to the
    first bytes that are not one. *)
