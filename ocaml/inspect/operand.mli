(** The slots that [operands] and [uses] give. *)

open Llvm

type t = lluse

val value : t -> llvalue
(** [value slot] is what [slot] holds now. *)

val user : t -> llvalue
(** [user slot] is the instruction or constant that [slot] belongs to. *)

val instruction : t -> llvalue option
(** [instruction slot] is that user, if it is an instruction. *)

val index : t -> int
(** [index slot] is its place among the operands of its user, from 0. *)

val set : t -> llvalue -> unit
(** [set slot v] makes [slot] hold [v], by the rules of [Llvm.set_operand]. *)
