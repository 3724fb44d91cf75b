(** Raises [Llvm.Misuse] with the name of a function of the classic interface. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Misuse]; the enclosing {!within} names the function. *)

val within : string -> (unit -> 'a) -> 'a
(** [within "build_load" f] is [f ()], except that any [Misuse] names the function [Llvm.build_load]. A function of
    another module is named with its path. *)
