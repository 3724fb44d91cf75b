(** {1 Values} *)

val type_of : llvalue -> lltype
(** The value's type. For a function or a global variable that is [ptr]. *)

val value_context : llvalue -> llcontext
(** The context that the value belongs to. *)

val classify_value : llvalue -> ValueKind.t
(** What kind of value this is. The null operand of a metadata node is [NullValue].
    @raise Misuse for a kind with no constructor, such as [token none] or [ptrtoaddr]. *)

val value_name : llvalue -> string
(** The name, without its [%] or [@]; [""] if it has none. *)

val set_value_name : string -> llvalue -> unit
(** [set_value_name name v] renames [v], adding a number if [name] is taken. Constants, metadata and
    inline assembly stay nameless.
    @raise Misuse if [v] is void. *)

val string_of_llvalue : llvalue -> string
(** The value as LLVM assembly. Printing every instruction of a function takes linear time, so long as no IR
    changes in between. *)

val dump_value : llvalue -> unit
(** Writes the value to the standard error. *)

val replace_all_uses_with : llvalue -> llvalue -> unit
(** [replace_all_uses_with old v] makes every user of [old] use [v]. Constants built from [old] are freed and
    built anew. LLVM keeps no uses of a number, [null], [undef] or other plain data, so for those it only warns.
    @raise Misuse if a user cannot take the type of [v], [v] is or contains [old], or a constant would come to use
    an instruction. *)

val is_constant : llvalue -> bool
(** Whether the value is a constant. Globals are. *)

val is_null : llvalue -> bool
(** Whether the value is the zero of its type. *)

val is_undef : llvalue -> bool
(** Whether the value is [undef] or [poison]. *)

val is_poison : llvalue -> bool
(** Whether the value is [poison]. *)
