(** Registers all of LLVM's back ends at once. For a single one there is a library named after it, such as [llvm_X86] or
    [llvm_AArch64]. *)

val initialize : unit -> unit
(** [initialize ()] registers every target of this LLVM, with its assembler and its
    disassembler. Calling it again does nothing. *)
