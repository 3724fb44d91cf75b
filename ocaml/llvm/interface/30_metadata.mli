(** {1 Metadata}

    Most of these functions take and give metadata wrapped as a value. {!value_as_metadata} and
    {!metadata_as_value} go between the two forms. *)

val mdstring : llcontext -> string -> llvalue
(** [mdstring c s] is [!"s"]. *)

val mdnode : llcontext -> llvalue array -> llvalue
(** [mdnode c operands] is the node [!{operands}]. Each operand is a constant, metadata or {!mdnull}.
    @raise Misuse if an operand is a parameter or an instruction, unless it is the only operand. *)

val mdnull : llcontext -> llvalue
(** [mdnull c] stands for a [null] operand of a node. It has no type. *)

val get_mdstring : llvalue -> string option
(** [get_mdstring v] is the text of [v], if it is a metadata string. *)

val get_mdnode_operands : llvalue -> llvalue array
(** [get_mdnode_operands node] is the operands of [node], as {!mdnode} takes them. *)

val replace_mdnode_operand_with : llvalue -> int -> llmetadata -> unit
(** [replace_mdnode_operand_with node i md] makes [md] operand [i] of [node], in place, so everything that refers to
    [node] sees the change.
    @raise Misuse unless [node] is a [!{...}] tuple, if [md] is local to a function, or if it would change
    the behaviour or key of a module flag. *)

val value_as_metadata : llvalue -> llmetadata
(** [value_as_metadata v] is [v] as metadata. It undoes {!metadata_as_value}, and wraps a constant, a parameter or an
    instruction. *)

val metadata_as_value : llcontext -> llmetadata -> llvalue
(** [metadata_as_value c md] is [md] as a value of the type [metadata]. Null gives [!{}]. *)

(** {2 Named metadata} *)

val get_named_metadata : llmodule -> string -> llvalue array
(** [get_named_metadata m name] is the nodes listed in [!name], or none if [m] has no such list. *)

val add_named_metadata_operand : llmodule -> string -> llvalue -> unit
(** [add_named_metadata_operand m name node] puts [node] at the end of [!name], which it creates if need be.
    @raise Misuse if the list is [llvm.module.flags] or [llvm.dbg.cu] and [node] is not a flag or a compile unit. *)

val named_metadata_names : llmodule -> string array
(** [named_metadata_names m] is the names of the named metadata of [m], in order. *)
