(** {1 Operands and uses} *)

val num_operands : llvalue -> int
(** How many operands an instruction, constant or metadata node has. A parameter or a block has none. *)

val operand : llvalue -> int -> llvalue
(** [operand v i] is operand [i] of [v], from 0. A call's callee is its last. *)

val operand_use : llvalue -> int -> lluse
(** [operand_use v i] is the slot that holds operand [i] of [v]. *)

val set_operand : llvalue -> int -> llvalue -> unit
(** [set_operand v i x] makes [x] operand [i] of the instruction or global [v].
    @raise Misuse if [v] could not be valid with an operand of that type there. *)

val use_begin : llvalue -> lluse option
(** The value's most recent use. Integers, floats, [null] and [undef] list none. *)

val use_succ : lluse -> lluse option
(** The next use of the same value. *)

val user : lluse -> llvalue
(** The instruction or constant that the slot belongs to. *)

val used_value : lluse -> llvalue
(** What the slot holds now. *)

val iter_uses : (lluse -> unit) -> llvalue -> unit
(** [iter_uses f v] calls [f] on each use of [v]. *)

val fold_left_uses : ('a -> lluse -> 'a) -> 'a -> llvalue -> 'a
(** [fold_left_uses f init v] is [List.fold_left] over the uses of [v]. Unlike with {!iter_uses}, [f] may
    redirect the use that it is given, or delete its user if that has no other. *)

val fold_right_uses : (lluse -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** [fold_right_uses f v init] is [List.fold_right] over them. *)
