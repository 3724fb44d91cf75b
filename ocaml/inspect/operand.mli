(** The operand slots, or uses, that [operands] and [uses] return. A slot is one operand of one instruction or
    constant. *)

open Llvm

type t = lluse

val value : t -> llvalue
(** [value slot] is what [slot] holds now. *)

val user : t -> llvalue
(** [user slot] is the instruction or constant that [slot] belongs to. *)

val instruction : t -> llvalue option
(** [instruction slot] is the user of [slot], if it is an instruction. *)

val index : t -> int
(** [index slot] is the position of [slot] among the operands of its user, counting from 0. *)

val set : t -> llvalue -> unit
(** [set slot v] makes [slot] hold [v], by the rules of [Llvm.set_operand]. *)
