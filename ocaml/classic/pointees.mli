(** Reads IR that has typed pointers, and keeps the types that they point to. *)

val keeping :
  string -> (Llvm.llcontext -> Llvm.llmemorybuffer -> Llvm.llmodule) -> Llvm.llcontext -> Llvm.llmemorybuffer ->
  Llvm.llmodule
(** [keeping name parse c buffer] is [parse c buffer], whose structs, symbols and instructions have the old types
    that [buffer] states. [name] is the function that a mistake is blamed on. *)
