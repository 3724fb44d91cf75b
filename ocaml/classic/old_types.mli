(** Turns the types of old IR into those of the module that LLVM made of it. *)

val resolve : Llvm.llmodule -> Old_ir.ty array -> (Old_ir.id * Llvm.lltype) list -> Old_ir.id -> Lltype.t option
(** [resolve m types places] notes the fields of the named structs, and then gives each type that could be read.
    [places] pairs types with what LLVM made of them. That finds the structs that have no name, and those that LLVM
    renamed as the name was taken. *)
