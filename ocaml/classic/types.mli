(** {1 Types}

    In LLVM 14, a pointer type records its pointee, which is the type that it points to. These functions keep the
    pointees of the types that they are given, and return them. *)

type lltype = Lltype.t

val pointer_type : lltype -> lltype
(** [pointer_type ty] is [ty*]. *)

val qualified_pointer_type : lltype -> int -> lltype
(** [qualified_pointer_type ty n] is [ty addrspace(n)*]. *)

val array_type : lltype -> int -> lltype
val vector_type : lltype -> int -> lltype
val function_type : lltype -> lltype array -> lltype
val var_arg_function_type : lltype -> lltype array -> lltype
val struct_type : Llvm.llcontext -> lltype array -> lltype
val packed_struct_type : Llvm.llcontext -> lltype array -> lltype

val struct_set_body : lltype -> lltype array -> bool -> unit
(** [struct_set_body ty fields packed] may be called again on the same struct, if only the pointees of its fields
    change. *)

val struct_name : lltype -> string option

val type_by_name : Llvm.llmodule -> string -> lltype option
(** [type_by_name m name] also finds a struct that the linker has merged with another of the same layout. *)

val element_type : lltype -> lltype
(** [element_type ty] is the pointee of a pointer, the element of an array or vector, or a function's result. For any
    other type it is [void], so that a program may ask whether any value points to an array.
    @raise Misuse if the pointee is not known. *)

val return_type : lltype -> lltype
(** [return_type ty] is a function's result. As in LLVM 14, it is the first of the {!subtypes} of any type. *)

val param_types : lltype -> lltype array
(** [param_types ty] is a function's parameters. A pointer has none. *)

val is_var_arg : lltype -> bool
(** [is_var_arg ty] is [false] for a pointer, whatever it points to. *)

val struct_element_types : lltype -> lltype array
(** [struct_element_types ty] is a struct's fields. For any other type it is the {!subtypes}. *)

val subtypes : lltype -> lltype array
(** [subtypes ty] is the types directly inside [ty], which include a pointee. *)

val integer_bitwidth : lltype -> int
(** [integer_bitwidth ty] is the width of an integer type. It is 0 for floats, [void], pointers, arrays and vectors,
    because some programs use it to tell those from integers. *)

val string_of_lltype : lltype -> string
(** [string_of_lltype ty] is [ty] in the old syntax. A pointer whose pointee is not known is [ptr]. *)

val dump_type : lltype -> unit
(** [dump_type ty] writes [string_of_lltype ty] to the standard error. *)

val x86_mmx_type : Llvm.llcontext -> lltype
(** @raise Misuse always: LLVM no longer has this type. *)
