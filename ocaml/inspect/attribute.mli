(** The attributes of a function, a call site, an argument or a global variable.

    For a function or a call site, [?at] chooses its result or a parameter in place of the whole. A call site does not
    show the attributes of its callee. A name that LLVM does not know raises [Llvm.Misuse], which suggests the nearest
    known name. *)

open Llvm

type t =
  | Flag of string  (** Such as [nounwind]. *)
  | Int of string * int64  (** Such as [align 8]. LLVM packs some lists, like that of [memory], into the number. *)
  | Type of string * lltype  (** Such as [byval(i32)]. *)
  | Range of { lower : llvalue; upper : llvalue }  (** Integer constants: [upper] is excluded, and may wrap. *)
  | Initializes of (int64 * int64) list  (** Ranges of offsets in bytes, each without its end. *)
  | String of string * string  (** A key of your choice and its value, which may be empty. *)

val name : t -> string
(** [name a] is the name or key of [a]. *)

val of_text : llcontext -> string -> llattribute
(** [of_text c text] is the attribute that IR writes as [text], such as [nounwind], [memory(argmem: read)],
    [byval(%pair)] or ["key"="value"]. A struct is found by its name in [c].
    @raise Llvm.Misuse with LLVM's reason, unless [text] is exactly one attribute. *)

val all : ?at:AttrIndex.t -> llvalue -> t list
(** [all v] is the attributes of [v], in the order that IR prints them. *)

val texts : ?at:AttrIndex.t -> llvalue -> string list
(** [texts v] is each attribute of [v] as IR. *)

val find : ?at:AttrIndex.t -> llvalue -> string -> t option
(** [find v name] is the attribute of [v] that has this name or key, which may be any string. *)

val add : ?at:AttrIndex.t -> llvalue -> string -> unit
(** [add v text] gives [v] the attribute that {!of_text} makes of [text], in place of any attribute of the same name. *)

val set : ?at:AttrIndex.t -> llvalue -> t -> unit
(** [set v a] gives [v] the attribute [a], in place of any attribute of the same name.
    @raise Llvm.Misuse if the attribute of that name takes another sort of value, or cannot have this value. *)

val remove : ?at:AttrIndex.t -> llvalue -> string -> unit
(** [remove v name] removes the attribute that {!find} would give. *)
