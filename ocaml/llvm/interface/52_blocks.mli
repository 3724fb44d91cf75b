(** {1 Blocks} *)

val basic_blocks : llvalue -> llbasicblock array
(** [basic_blocks f] is the blocks of the function [f], in order. *)

val entry_block : llvalue -> llbasicblock
(** [entry_block f] is the first block of the function [f].
    @raise Misuse if [f] is only a declaration, and so has no blocks. *)

val append_block : llcontext -> string -> llvalue -> llbasicblock
(** [append_block c name f] is a new block at the end of [f]. *)

val insert_block : llcontext -> string -> llbasicblock -> llbasicblock
(** [insert_block c name bb] is a new block just before [bb]. *)

val create_block : llcontext -> string -> llbasicblock
(** [create_block c name] is a new block in no function, to be placed later. *)

val append_existing_block : llbasicblock -> llvalue -> unit
(** [append_existing_block bb f] puts [bb], which is in no function, at the end of [f]. *)

val remove_block : llbasicblock -> unit
(** [remove_block bb] takes [bb] out of its function without freeing it. As long as [bb] uses values of the module,
    running passes on that module raises, so put it back or delete it first.
    @raise Misuse if its {!block_address} was taken. *)

val move_block_before : llbasicblock -> llbasicblock -> unit
(** [move_block_before position bb] moves [bb], from anywhere, to just before [position]. *)

val move_block_after : llbasicblock -> llbasicblock -> unit
(** [move_block_after position bb] moves [bb], from anywhere, to just after [position]. *)

val block_terminator : llbasicblock -> llvalue option
(** [block_terminator bb] is the last instruction of [bb], if that is a terminator. *)

val value_of_block : llbasicblock -> llvalue
(** [value_of_block bb] is [bb] as a value of type [label]. *)

val value_is_block : llvalue -> bool
(** [value_is_block v] is whether [v] is a block. *)

val block_of_value : llvalue -> llbasicblock
(** [block_of_value v] is the block that the value [v] stands for. It undoes {!value_of_block}. *)

val global_parent : llvalue -> llmodule
(** [global_parent g] is the module that the global [g] is in. *)

val block_parent : llbasicblock -> llvalue
(** [block_parent bb] is the function that [bb] is in.
    @raise Misuse if [bb] is in no function. *)

val instr_parent : llvalue -> llbasicblock
(** [instr_parent i] is the block that the instruction [i] is in.
    @raise Misuse if [i] is in no block. *)
