(** Copies modules. *)

val clone_module : Llvm.llmodule -> Llvm.llmodule
(** [clone_module m] is a new module of the same context, with the contents of [m].
    @raise Llvm.Misuse if [m] uses a global of another module, or one of its
    functions uses an instruction, a block or a parameter from outside it. *)
