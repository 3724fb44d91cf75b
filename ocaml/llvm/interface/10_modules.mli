(** {1 Modules} *)

val create_module : llcontext -> string -> llmodule
(** [create_module c id] is a new, empty module in [c]. *)

val string_of_llmodule : llmodule -> string
(** The module as LLVM assembly. *)
