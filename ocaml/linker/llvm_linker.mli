(** Merges modules. *)

exception Error of string
(** The modules cannot be merged, as when both define one symbol. *)

val link_modules : Llvm.llmodule -> Llvm.llmodule -> unit
(** [link_modules dst src] moves the contents of [src] into [dst], and consumes
    [src]. The globals of [src] die, and so do those of [dst] that they replace.
    @raise Error with LLVM's message; [src] is consumed, and [dst] may have changed.
    @raise Llvm.Misuse if they are one module, [src] uses a value outside it, or
    either has a malformed flag or appending variable. *)

val link_modules' : Llvm.llmodule -> Llvm.llmodule -> unit
(** [link_modules'] is the name that older programs use. Prefer {!link_modules}. *)
