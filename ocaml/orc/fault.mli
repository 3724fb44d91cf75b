(** Raises [Llvm.Misuse] under the name of the [Llvm_orc] function that the user called. *)

exception Failed of string
(** What the stubs raise when LLVM cannot generate code. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse], and leaves it to {!named} to name the function. *)

val named : string -> (unit -> 'a) -> 'a
(** [named name f] is [f ()], except that any [Llvm.Misuse] names the function [name] of [Llvm_orc], and shows symbols
    as the user wrote them. *)

val from_user : ('a -> 'b) -> 'a -> 'b
(** [from_user f x] is [f x], whose exceptions {!named} leaves as they were. *)

val protect : (unit -> 'a) -> finally:(unit -> unit) -> 'a
(** As [Fun.protect], except that an interrupt during [finally] comes out as itself. *)
