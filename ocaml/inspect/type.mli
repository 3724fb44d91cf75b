(** Types. *)

open Llvm

val view : lltype -> View.ty
(** [view ty] is what [ty] is, with its parts.
    @raise Llvm.Misuse for an array whose length is past [max_int]. *)

val text : lltype -> string
(** [text ty] is [ty] as IR. A named struct is shown with its body. *)

val name : lltype -> string option
(** [name ty] is the name of a struct or a target extension type. *)

val is_pointer : lltype -> bool
(** [is_pointer ty] is whether [ty] is a pointer, in any address space. *)

val is_struct : lltype -> bool
(** [is_struct ty] is whether [ty] is a struct, with a body or without. *)

val is_array : lltype -> bool
(** [is_array ty] is whether [ty] is an array. *)

val is_vector : lltype -> bool
(** [is_vector ty] is whether [ty] is a vector, scalable or not. *)

val is_function : lltype -> bool
(** [is_function ty] is whether [ty] is a function type. *)

val width : lltype -> int option
(** [width ty] is the size in bits of an integer or floating-point type, or of a fixed vector of one. Other sizes need a
    data layout. *)

val elements : lltype -> lltype Seq.t
(** [elements ty] is the types that [ty] is made of: a struct's fields, the one element type of an array or a
    vector, or a function's result and then its parameters.
    @raise Llvm.Misuse for a pointer, with advice on where to find what it points to. *)

val element : lltype -> lltype
(** [element ty] is the element type of an array or a vector.
    @raise Llvm.Misuse for any other type, with advice for a pointer on where to find what it points to. *)

val length : lltype -> int option
(** [length ty] counts the members of an array, a struct or a vector. For a scalable vector, it is the minimum
    number. *)
