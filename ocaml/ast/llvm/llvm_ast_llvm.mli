(** Converts between the syntax trees of [Llvm_ast] and LLVM's modules, by printing one and parsing it as the other. *)

val to_llmodule : Llvm.llcontext -> Llvm_ast.module_ -> Llvm.llmodule
(** [to_llmodule c tree] is a new module of [c], not yet verified.
    @raise Llvm_irreader.Error if LLVM refuses it, as for an undefined name; the line and column are
    those of [Llvm_ast.Print.module_ tree]. *)

val of_llmodule : Llvm.llmodule -> (Llvm_ast.module_, Llvm_ast.Parse.error) result
(** [of_llmodule m] is the tree of [m]. It is an error, located in [Llvm.string_of_llmodule m], if [m] is
    unfinished, as when a block has no terminator. *)
