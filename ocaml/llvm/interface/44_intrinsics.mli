(** {1 Intrinsics}

    An intrinsic is a function that is built into LLVM. It is identified by a number, which differs between versions of
    LLVM. An overloaded one also needs the types that its full name spells out: [i32] for [llvm.ctpop.i32]. Too few or
    too many types, types that it is not defined for, and a number that names no intrinsic raise [Misuse]. *)

val lookup_intrinsic_id : string -> int
(** [lookup_intrinsic_id name] is the number of an intrinsic, named with or without its types, or else 0. *)

val intrinsic_id : llvalue -> int
(** [intrinsic_id f] is the number of the intrinsic that [f] declares, or else 0. *)

val is_intrinsic : llvalue -> bool
(** [is_intrinsic f] is whether [f] declares an intrinsic. *)

val intrinsic_is_overloaded : int -> bool
(** [intrinsic_is_overloaded id] is whether the intrinsic needs types. *)

val intrinsic_name : int -> string
(** [intrinsic_name id] is the name of the intrinsic without its types, such as ["llvm.ctpop"]. *)

val intrinsic_overloaded_name : llmodule -> int -> lltype array -> string
(** [intrinsic_overloaded_name m id types] is the full name in [m] of the intrinsic with those types. *)

val intrinsic_type : llcontext -> int -> lltype array -> lltype
(** [intrinsic_type c id types] is the function type of the intrinsic with those types. *)

val intrinsic_declaration : llmodule -> int -> lltype array -> llvalue
(** [intrinsic_declaration m id types] is the declaration in [m] of the intrinsic with those types. It is added if it is
    missing. *)
