(** {1 Deleting}

    After each of these functions, the handles of all that it freed are dead, and using one raises. If something that
    would remain still uses what would be freed, the function raises {!Misuse} and names that user. Debug records,
    metadata and unused constants do not count as users. A phi that names a block does count as a user of that block. *)

val delete_instruction : llvalue -> unit
(** [delete_instruction i] frees the instruction [i], whether or not it is in a block. *)

val delete_block : llbasicblock -> unit
(** [delete_block bb] frees [bb] and its instructions. LLVM replaces its {!block_address} with a dummy constant. *)

val delete_function : llvalue -> unit
(** [delete_function f] frees the function [f] and its body. *)

val delete_global : llvalue -> unit
(** [delete_global g] frees the global variable [g]. *)

val dispose_module : llmodule -> unit
(** [dispose_module m] frees [m]. It also frees any instruction or block that has no parent and uses a value of [m].
    @raise Misuse if an execution engine owns it. *)

val delete_alias : llvalue -> unit
(** [delete_alias alias] frees [alias]. *)

val delete_ifunc : llvalue -> unit
(** [delete_ifunc ifunc] frees [ifunc]. *)
