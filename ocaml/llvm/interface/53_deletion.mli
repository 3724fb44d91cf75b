(** {1 Deleting}

    Each of these kills the handles of all that it frees. It raises {!Misuse}, naming a user, while something
    outside still uses what it would free. Debug records, metadata and unused constants are not users; a phi
    that names a block is. *)

val delete_instruction : llvalue -> unit
(** Frees an instruction, whether or not it is in a block. *)

val delete_block : llbasicblock -> unit
(** Frees a block and its instructions. LLVM replaces its {!block_address} with a dummy constant. *)

val delete_function : llvalue -> unit
(** Frees a function and its body. *)

val delete_global : llvalue -> unit
(** Frees a global variable. *)

val dispose_module : llmodule -> unit
(** Frees a module, and any instruction or block with no parent that uses it.
    @raise Misuse if an execution engine owns it. *)

val delete_alias : llvalue -> unit
(** Frees an alias. *)

val delete_ifunc : llvalue -> unit
(** Frees an ifunc. *)
