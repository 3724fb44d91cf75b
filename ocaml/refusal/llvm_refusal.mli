(** How the libraries above {!Llvm} raise {!Llvm.Misuse}. It is not meant for other programs. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Misuse] with no function's name, for {!sign} to add. *)

val sign : string -> exn -> 'a
(** [sign fn e], in the handler of [e], raises it again: as the mistake of [fn] if it is a [Misuse]. *)
