(** The metadata that front ends write most. *)

open Llvm
open Raw

val attach : llvalue -> string -> llmetadata -> unit
(** [attach v kind node] sets the metadata [kind], such as ["tbaa"], of an instruction, function or
    global variable. *)

(** Type-based alias analysis: accesses through unrelated types do not overlap. *)
module Tbaa : sig
  val root : llcontext -> string -> llmetadata
  (** [root c name] is the top of one language's tree of types. *)

  val scalar : llcontext -> string -> parent:llmetadata -> llmetadata
  (** [scalar c name ~parent] is a type that may alias its ancestors and descendants only. *)

  val structure : llcontext -> string -> (int * llmetadata) list -> llmetadata
  (** [structure c name members] is a struct type; a member is its offset in bytes and its type.
      @raise Llvm.Misuse if an offset is negative or less than the one before. *)

  val tag : ?constant:bool -> ?member_of:llmetadata * int -> llcontext -> llmetadata -> llmetadata
  (** [tag c ty] is the ["tbaa"] of an access to the scalar [ty]. [member_of] is the struct that
      holds it and its offset there; [constant] memory never changes. *)
end

(** Requests to the loop passes. *)
module Loop : sig
  type hint =
    | Unroll of bool
    | Unroll_full
    | Unroll_count of int
    | Vectorize of bool
    | Vectorize_width of int
    | Interleave_count of int
    | Distribute of bool
    | Must_progress
    | Property of string * element list  (** Any other, by its full name. *)

  val id : llcontext -> hint list -> llmetadata
  (** [id c hints] is a new ["llvm.loop"] node, for the branch that closes a loop.
      @raise Llvm.Misuse if a count or width is not positive. *)
end

(** Scoped aliasing. An access lists, as a tuple, the scopes it is in (["alias.scope"]) and those
    it does not overlap (["noalias"]). *)
module Alias : sig
  val domain : llcontext -> string -> llmetadata
  (** [domain c name] is a new family of scopes; [name] is only a description. *)

  val scope : llcontext -> string -> domain:llmetadata -> llmetadata
  (** [scope c name ~domain] is a new scope of [domain]. *)
end

val branch_weights : llcontext -> int list -> llmetadata
(** [branch_weights c weights] is the ["prof"] of a branch, switch or select: a weight a successor.
    @raise Llvm.Misuse if there is none, or one is negative or past 32 bits. *)

val range : lltype -> (int64 * int64) list -> llmetadata
(** [range ty intervals] is the ["range"] of a load or call of the integer type [ty]. [(low, high)]
    holds [low] but not [high], and may wrap. LLVM wants them apart, and in signed order.
    @raise Llvm.Misuse if there is none, one is empty, or a bound does not fit [ty]. *)
