(** Reads metadata of any kind. Most metadata is debug information. *)

open Llvm

val view : llmetadata -> Metadata_view.t
(** [view md] is what [md] is, with its parts. *)

val text : ?within:llmodule -> llmetadata -> string
(** [text md] is [md] as one line of IR. Nodes have the numbers that they have when the module [within] is printed.
    Without [within], or if that module does not reach them, nodes are shown as addresses and locations are written in
    full.
    @raise Llvm.Misuse if that text would have over a million parts, as for a location that is inlined at itself. *)

(** {1 Fields by name} *)

type field =
  | Bool of bool
  | Int of int64
  | Wide_int of llvalue  (** An integer constant that needs more than 64 bits. *)
  | Keyword of string  (** Such as ["DW_TAG_member"]. A number that LLVM has no name for is an [Int]. *)
  | Flags of string list
  | String of string
  | Node of llmetadata
  | Elements of llmetadata option list  (** All the operands of a tuple or of a [GenericDINode]. *)
  | Operations of Metadata_view.operation list

val field : llmetadata -> string -> field option
(** [field node name] is the field that IR calls [name], such as ["linkageName"]. It is [None] for a null, and for a
    keyword or flags of 0. A tuple has the field ["elements"], and an expression ["operations"].
    @raise Llvm.Misuse if the class of [node] has no such field, with a list of those that it has. *)

val fields : llmetadata -> (string * field) list
(** [fields md] is each field of [md] that is not [None], with its name. Metadata that is not a node has no fields. *)

(** {1 Finding nodes} *)

val of_value : llvalue -> llmetadata option
(** [of_value v] is the [!dbg] of [v]: the [Location] of an instruction, the [Subprogram] of a function, or the first
    [Global_variable_expression] of a global variable. *)

val nodes : llmodule -> llmetadata list
(** [nodes m] is every node that [m] reaches, each once. *)

val subprogram : llmetadata -> llmetadata option
(** [subprogram md] is the [Subprogram] that [md] belongs to, or [md] itself if it is one. [md] is a local scope, a
    location, a variable or a label. *)

val inlined_at : llmetadata -> llmetadata list
(** [inlined_at location] is the location of each call that [location] was inlined at, the innermost first. If the chain
    has a cycle, the list stops where it would repeat. *)
