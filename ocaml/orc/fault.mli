(** Refusals, and whose name they are raised in. *)

exception Failed of string
(** What the stubs raise when LLVM cannot generate code. *)

val refuse : Llvm.Cause.t -> ('a, unit, string, 'b) format4 -> 'a
(** [refuse cause format ...] raises [Llvm.Misuse], for {!named} to name. *)

val named : string -> (unit -> 'a) -> 'a
(** [named name f] is [f ()], whose refusals come from the function [name] of [Llvm_orc], and use the user's names. *)

val from_user : ('a -> 'b) -> 'a -> 'b
(** [from_user f x] is [f x], whose exceptions {!named} leaves as they were. *)

val protect : (unit -> 'a) -> finally:(unit -> unit) -> 'a
(** As [Fun.protect], except that an interrupt during [finally] comes out as itself. *)
