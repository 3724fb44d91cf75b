(** {1 Globals and functions}

    A global or a function is a pointer to the type that it was declared with. Declaring a name again gives the same
    global, cast if the type differs. Declaring a global that came from parsed IR supplies the pointee types that the IR
    lacked. *)

type llvalue := Llvalue.t
type lltype := Lltype.t
type llmodule := Llvm.llmodule

val declare_global : lltype -> string -> llmodule -> llvalue
val declare_qualified_global : lltype -> string -> int -> llmodule -> llvalue
val define_global : string -> llvalue -> llmodule -> llvalue
val define_qualified_global : string -> llvalue -> int -> llmodule -> llvalue
val global_initializer : llvalue -> llvalue option
val set_initializer : llvalue -> llvalue -> unit

val add_alias : llmodule -> lltype -> llvalue -> string -> llvalue
(** [add_alias m ty aliasee name] is an alias of the pointer type [ty]. *)

val declare_function : string -> lltype -> llmodule -> llvalue
(** [declare_function name ty m] declares an intrinsic under its modern name: [llvm.memset.p0i8.i64] becomes
    [llvm.memset.p0.i64]. *)

val lookup_function : string -> llmodule -> llvalue option
(** [lookup_function name m] also finds an intrinsic by its old name. *)

val define_function : string -> lltype -> llmodule -> llvalue
