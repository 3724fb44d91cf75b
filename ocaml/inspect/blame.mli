(** Makes each [Llvm.Misuse] name the function that the user called, and not one that it calls in turn. *)

val on : string -> ('a -> 'b) -> 'a -> 'b
(** [on name f x] is [f x], except that any [Llvm.Misuse] names the function [Llvm_inspect.name]. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse], and leaves it to {!on} to name the function. *)

val wrong_kind : string -> Llvm.llvalue -> 'a
(** [wrong_kind expected v] raises [Llvm.Misuse] with a message that shows [v] and says what was expected. *)
