(** {1 Blocks} *)

val basic_blocks : llvalue -> llbasicblock array
(** The blocks of a function, in order. *)

val entry_block : llvalue -> llbasicblock
(** The first block of a function.
    @raise Misuse for a declaration. *)

val append_block : llcontext -> string -> llvalue -> llbasicblock
(** [append_block c name f] is a new block at the end of [f]. *)

val insert_block : llcontext -> string -> llbasicblock -> llbasicblock
(** [insert_block c name bb] is a new block just before [bb]. *)

val create_block : llcontext -> string -> llbasicblock
(** [create_block c name] is a new block in no function, to be placed later. *)

val append_existing_block : llbasicblock -> llvalue -> unit
(** [append_existing_block bb f] puts [bb], which is in no function, at the end of [f]. *)

val remove_block : llbasicblock -> unit
(** Takes a block out of its function, and keeps it. While it uses the module's values, passes on that module
    raise: place it again, or delete it.
    @raise Misuse if its {!block_address} was taken. *)

val move_block_before : llbasicblock -> llbasicblock -> unit
(** [move_block_before position bb] moves [bb], from anywhere, to just before [position]. *)

val move_block_after : llbasicblock -> llbasicblock -> unit
(** [move_block_after position bb] moves [bb], from anywhere, to just after [position]. *)

val block_terminator : llbasicblock -> llvalue option
(** The block's last instruction, if that is a terminator. *)

val value_of_block : llbasicblock -> llvalue
(** The block as a value of type [label]. *)

val value_is_block : llvalue -> bool
(** Whether a value is a block. *)

val block_of_value : llvalue -> llbasicblock
(** The inverse of {!value_of_block}. *)

val global_parent : llvalue -> llmodule
(** The module that a global is in. *)

val block_parent : llbasicblock -> llvalue
(** The function that a block is in.
    @raise Misuse if it is in none. *)

val instr_parent : llvalue -> llbasicblock
(** The block that an instruction is in.
    @raise Misuse if it is in none. *)
