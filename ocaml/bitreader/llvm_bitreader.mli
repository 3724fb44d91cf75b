(** Reads bitcode. The module is not verified: see {!Llvm_analysis}. *)

exception Error of string
(** The buffer does not hold bitcode that this LLVM can read. *)

val get_module : Llvm.llcontext -> Llvm.llmemorybuffer -> Llvm.llmodule
(** [get_module c buffer] is {!parse_bitcode}, but frees [buffer] if it succeeds. Every function is loaded at once. *)

val parse_bitcode : Llvm.llcontext -> Llvm.llmemorybuffer -> Llvm.llmodule
(** [parse_bitcode c buffer] is a new module of [c], read from [buffer]. The caller still owns [buffer].
    @raise Error with LLVM's message, which the diagnostic handler also gets. *)
