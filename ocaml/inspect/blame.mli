(** Makes a mistake that of the function that the user called. *)

val on : string -> ('a -> 'b) -> 'a -> 'b
(** [on name f x] is [f x], where any misuse is that of [Llvm_inspect.name]. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse], for {!on} to sign. *)

val wrong_kind : string -> Llvm.llvalue -> 'a
(** [wrong_kind expected v] refuses [v], and shows it. *)
