(** Raising [Llvm.Misuse] in the name of a classic function. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Misuse]; the enclosing {!within} names the function. *)

val within : string -> (unit -> 'a) -> 'a
(** [within "build_load" f] is [f ()], with any [Misuse] raised as [Llvm.build_load]'s.
    A function of another module is named with its path. *)
