(** Refusals, and whose name they are raised in. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse], for {!blame} to name. *)

val blame : string -> exn -> 'a
(** [blame name e] raises [e] as the function [name] of [Llvm_orc]. *)

val from_user : ('a -> 'b) -> 'a -> 'b
(** [from_user f x] is [f x], whose exceptions {!blame} leaves as they were. *)
