(** {1 Derived types} *)

(** {2 Function types} *)

val function_type : lltype -> lltype array -> lltype
(** [function_type result params] is [result (params)].
    @raise Misuse if [result] is a function, label or metadata type, or a parameter is void, a function or a label. *)

val var_arg_function_type : lltype -> lltype array -> lltype
(** [var_arg_function_type result params] is [result (params, ...)], with the rules of {!function_type}. *)

val is_var_arg : lltype -> bool
(** [is_var_arg fty] is whether the function type [fty] takes arguments beyond its parameters. *)

val return_type : lltype -> lltype
(** [return_type fty] is the result type of the function type [fty]. {!type_of} gives [ptr] for a function, so use
    {!global_value_type} to get its function type. *)

val param_types : lltype -> lltype array
(** [param_types fty] is the fixed parameters of the function type [fty]. *)

(** {2 Structs}

    A field cannot be void, a function, a label, metadata or a token. *)

val struct_type : llcontext -> lltype array -> lltype
(** [struct_type c fields] is the literal struct [{ fields }]. *)

val packed_struct_type : llcontext -> lltype array -> lltype
(** [packed_struct_type c fields] is [<{ fields }>], which has no padding. *)

val named_struct_type : llcontext -> string -> lltype
(** [named_struct_type c name] is a new opaque struct: one that has no body until {!struct_set_body}. If [name] is
    taken, it gets a suffix. *)

val struct_set_body : lltype -> lltype array -> bool -> unit
(** [struct_set_body ty fields packed] gives the opaque struct [ty] its fields.
    @raise Misuse if [ty] already has a different body or would contain itself, or if a constant of [ty] was already
    made with other field types. *)

val type_by_name : llmodule -> string -> lltype option
(** [type_by_name m name] is the struct called [name] in the context of [m]. *)

val struct_name : lltype -> string option
(** [struct_name ty] is the name of the struct [ty], if it has one. *)

val struct_element_types : lltype -> lltype array
(** [struct_element_types ty] is the fields of the struct [ty]. An opaque struct has none. *)

val struct_element_type : lltype -> int -> lltype
(** [struct_element_type ty i] is field [i] of the struct [ty], counting from 0. *)

val is_packed : lltype -> bool
(** [is_packed ty] is whether the struct [ty] is laid out with no padding. *)

val is_opaque : lltype -> bool
(** [is_opaque ty] is whether the struct [ty] still lacks a body. *)

val is_literal : lltype -> bool
(** [is_literal ty] is whether the struct [ty] is literal: identified by its fields and not by a name, like the results
    of {!struct_type}. *)

(** {2 Arrays and vectors} *)

val array_type : lltype -> int -> lltype
(** [array_type element n] is [[n x element]].
    @raise Misuse if [n] is negative, or [element] is [x86_amx] or could not be a struct's field. *)

val array_length : lltype -> int
(** [array_length ty] is the number of elements of the array type [ty]. *)

val vector_type : lltype -> int -> lltype
(** [vector_type element n] is [<n x element>].
    @raise Misuse unless [n] is from 1 to 2{^ 24} and [element] is an integer, floating-point or pointer type. *)

val scalable_vector_type : lltype -> int -> lltype
(** [scalable_vector_type element n] is [<vscale x n x element>], with the rules of {!vector_type}. *)

val vector_size : lltype -> int
(** [vector_size ty] is the number of elements of the vector type [ty], or the minimum number if it is scalable. For an
    array type, it is the length. *)

val element_type : lltype -> lltype
(** [element_type ty] is the element type of the array or vector type [ty]. A pointer type has none. *)

(** {2 Target extension types} *)

val target_ext_type : llcontext -> string -> lltype array -> int array -> lltype
(** [target_ext_type c name types ints] is [target("name", types, ints)].
    @raise Misuse if LLVM knows [name] and wants other parameters for it. *)

val is_target_ext_type : lltype -> bool
(** [is_target_ext_type ty] is whether [ty] is a target extension type. *)

val target_ext_type_name : lltype -> string
(** [target_ext_type_name ty] is the name of the target extension type [ty]. *)

val target_ext_type_params : lltype -> lltype array
(** [target_ext_type_params ty] is the type parameters of the target extension type [ty]. *)

val target_ext_type_int_params : lltype -> int array
(** [target_ext_type_int_params ty] is the integer parameters of the target extension type [ty]. *)
