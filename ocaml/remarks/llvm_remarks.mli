(** Collects and reads optimisation remarks, in which passes say what they did or could not do.
    [clang -fsave-optimization-record] and [opt -pass-remarks-output] write them. *)

exception Error of string
(** The buffer does not hold remarks. *)

(** What a remark reports. *)
module RemarkType : sig
  type t =
    | Unknown
    | Passed  (** A transformation was made. *)
    | Missed  (** A transformation was not made. *)
    | Analysis  (** A fact that may explain a missed transformation. *)
    | AnalysisFPCommute  (** A transformation would have reordered floating-point operations. *)
    | AnalysisAliasing  (** Pointers may have overlapped. *)
    | Failure  (** A transformation that the source asked for was not made. *)
end

type location = { file : string; line : int; column : int }
(** A place in the source. *)

type argument = { key : string; value : string; defined_at : location option }
(** A piece of a remark's message. *)

type remark = {
  kind : RemarkType.t;
  pass_name : string;
  remark_name : string;
  function_name : string;
  location : location option;
  hotness : int64;  (** How often the code ran, by the profile; 0 without one. *)
  arguments : argument list;
}
(** One remark. *)

val parse_yaml : Llvm.llmemorybuffer -> remark list
(** [parse_yaml buffer] is the remarks in [buffer]. The caller still owns [buffer].
    @raise Error with LLVM's message. *)

val parse_bitstream : Llvm.llmemorybuffer -> remark list
(** [parse_bitstream buffer] is {!parse_yaml} for the binary format. *)

val collect : ?passes:string list -> Llvm.llcontext -> (unit -> 'a) -> 'a * remark list
(** [collect ~passes c work] is the result of [work ()], with the remarks that passes and code generation made in [c]
    meanwhile. With [passes] it collects only the remarks whose [pass_name] is listed, as in
    [["inline"; "loop-vectorize"]]. The option [-pass-remarks] plays no part.
    @raise Llvm.Misuse within another [collect] for [c]. *)

val message : remark -> string
(** [message r] is the text of [r], which is the values of its arguments joined together. *)
