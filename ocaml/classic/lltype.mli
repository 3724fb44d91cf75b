(** An {e old type}, which is a type as LLVM 14 had it: a modern type, with the {e pointee} that each pointer in it
    points to. Equal types are physically equal. A pointer that comes from the modern side has no pointee; it is
    "unknown". *)

type t
(** @canonical Llvm_classic.Llvm.lltype *)

val raw : t -> Llvm.lltype
(** [raw ty] is [ty] without its pointees. *)

val id : t -> int
(** [id ty] is a number that no other type of its context has. *)

val is_plain : t -> bool
(** [is_plain ty] tells whether [ty] has no pointer outside its named structs, so that {!raw} loses nothing. *)

val make : Llvm.lltype -> t array -> t
(** [make raw parts] is [raw] with the given {!parts}. *)

val recover : Llvm.lltype -> t
(** [recover raw] is [raw] with unknown pointers, except in the named structs given to {!set_fields}. *)

val check : t -> unit
(** [check ty] raises if the context of [ty] was disposed, which the other functions here may not detect. *)

val context : t -> Llvm.llcontext
(** [context ty] is the context that owns [ty]. *)

val kind : t -> Llvm.TypeKind.t
(** [kind ty] is the kind of [raw ty]. *)

val parts : t -> t array
(** [parts ty] is the pointee, the element, the fields, or the result and then the parameters. Do not modify the
    array. *)

val set_fields : t -> t array -> unit
(** [set_fields named_struct fields] notes the old types of its fields. *)

val name : t -> string option
(** [name ty] is the name of a struct, or the one that it had at {!set_fields}. LLVM's linker merges structs that
    differ only in pointees, and takes the name from all but one. *)

val by_name : Llvm.llmodule -> string -> t option
(** [by_name m name] is the struct with that {!name}. *)

val same_layout : Llvm.lltype -> Llvm.lltype -> bool
(** [same_layout a b] tells whether the linker may have merged [a] and [b]. *)

val pointer : ?space:int -> t -> t
(** [pointer ty] points to [ty], in the address space [space] or else 0. *)

val byte_pointer : Llvm.llcontext -> t
(** [byte_pointer c] is [i8*]. *)

val pointing_to : t -> Llvm.lltype -> t
(** [pointing_to ty raw] is the pointer or vector of pointers [raw], with [ty] as pointee. *)

val pointee : t -> t option
(** [pointee ty] is what the pointer [ty] is known to point to. *)

val is_unknown : t -> bool
(** [is_unknown ty] tells whether [ty] is a pointer with no pointee. *)

val member : t -> int option -> t option
(** [member ty index] is the type of a field or element, if there is one. [None] stands for an index that is not a
    constant. *)

val agree : t -> t -> bool
(** [agree a b] is [a = b], where an unknown pointer equals any pointer of its address space. Pointers to [%s] and to
    [%s.0] agree too, because LLVM 14's linker merged a renamed struct with the one that had its original name. *)

val same_but_for_structs : t -> t -> bool
(** [same_but_for_structs a b] is [a = b], where the pointers to named structs are all equal. *)

val is_bare : t -> bool
(** [is_bare ty] tells whether [ty] has no more pointees than {!recover} gives it. *)

val to_string : t -> string
(** [to_string ty] is [ty] in the old syntax, with a named struct by its name alone. *)

val definition : t -> string
(** [definition ty] is [to_string ty], followed by its body if [ty] is a named struct. *)

val opaque_pointers : Llvm.llcontext -> bool ref
(** [opaque_pointers c] is whether the program has asked for pointer types with no pointee. *)

val forget : Llvm.llcontext -> unit
(** [forget c] frees what is kept for the types of [c]. *)
