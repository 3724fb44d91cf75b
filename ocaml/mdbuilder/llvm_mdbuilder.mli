(** Builds metadata nodes an element at a time: plain tuples, every specialised class of LLVM 22,
    and cycles. The nodes are [Llvm]'s own.

    A mistake raises [Llvm.Misuse] and leaves the builder as it was. *)

open Llvm

(** {1 Classes} *)

(** The classes of metadata node. [Plain] is a tuple, such as [!{i32 1, null}]. The others are named as in IR. *)
module Class : sig
  type t =
    | Plain | DIAssignID | DIBasicType | DICommonBlock | DICompileUnit | DICompositeType
    | DIDerivedType | DIEnumerator | DIExpression | DIFile | DIFixedPointType | DIGenericSubrange
    | DIGlobalVariable | DIGlobalVariableExpression | DIImportedEntity | DILabel | DILexicalBlock
    | DILexicalBlockFile | DILocalVariable | DILocation | DIMacro | DIMacroFile | DIModule
    | DINamespace | DIObjCProperty | DIStringType | DISubprogram | DISubrange | DISubrangeType
    | DISubroutineType | DITemplateTypeParameter | DITemplateValueParameter | GenericDINode
end

val fields : Class.t -> string list
(** [fields cls] is the names of the fields of [cls], as IR spells them, in the order that elements fill them. *)

(** {1 Elements} *)

(** An element of a tuple, or the value of a field. A field that IR writes as a keyword takes its
    number or its text: [String "DW_TAG_member"], [String "DIFlagPublic | DIFlagVector"]. [Null]
    leaves a field out. *)
type element =
  | Null
  | I1 of bool
  | I32 of int  (** From [-0x8000_0000] to [0xffff_ffff]. *)
  | I64 of int64
  | String of string  (** Any bytes. *)
  | Metadata of llmetadata
  | Value of llvalue  (** A constant, a global, or metadata as a value; nothing function-local. *)

(** {1 Builders} *)

type t
(** A node under construction. Every use after {!finish} raises. *)

val create : llcontext -> t
(** [create c] is a builder of a plain node that is not distinct and has no elements yet. *)

val set_class : t -> Class.t -> unit
(** [set_class b cls] makes [b] build a node of class [cls]. Its elements, including those already added, fill the
    fields of that class. *)

val set_distinct : t -> unit
(** [set_distinct b] makes the node [distinct], so that LLVM never merges it with an equal node. A [DICompileUnit] and a
    [DIAssignID] are always distinct. *)

val add : ?field:string -> t -> element -> unit
(** [add b element] appends [element]. If [b] has a class, [field] names the field to fill. Elements without a [field]
    fill the fields in order, starting from the first.
    @raise Llvm.Misuse for an integer out of range or a function-local value. *)

val add_null : ?field:string -> t -> unit
(** [add_null b] is [add b Null]. *)

val add_i1 : ?field:string -> t -> bool -> unit
(** [add_i1 b x] is [add b (I1 x)]. *)

val add_i32 : ?field:string -> t -> int -> unit
(** [add_i32 b n] is [add b (I32 n)]. *)

val add_i64 : ?field:string -> t -> int64 -> unit
(** [add_i64 b n] is [add b (I64 n)]. *)

val add_i64_halves : ?field:string -> t -> low:int -> high:int -> unit
(** [add_i64_halves b ~low ~high] adds the [i64] of two halves, each in the range of {!I32}. *)

val add_i64_pair : ?field:string -> t -> int * int -> unit
(** [add_i64_pair b (high, low)] is [add_i64_halves b ~low ~high]. *)

val add_string : ?field:string -> t -> string -> unit
(** [add_string b s] is [add b (String s)]. *)

val add_metadata : ?field:string -> t -> llmetadata -> unit
(** [add_metadata b md] is [add b (Metadata md)]. *)

val add_value : ?field:string -> t -> llvalue -> unit
(** [add_value b v] is [add b (Value v)]. *)

val count : t -> int
(** [count b] is the number of elements added. *)

val reverse : t -> unit
(** [reverse b] reverses the elements added so far. *)

val finish : ?into:llmetadata -> t -> llmetadata
(** [finish b] is the node that [b] has built, after which [b] cannot be used. Equal nodes of the same class are the
    same node, unless they are distinct. With [into], a forward reference from {!reserve}, the node takes the place of
    that reference, which is deleted.
    @raise Llvm.Misuse naming the field, if there are too many elements, or one is of the wrong
    sort, out of range, given twice, or required and missing. *)

(** {1 A node in one call} *)

val tuple : ?distinct:bool -> ?into:llmetadata -> llcontext -> element list -> llmetadata
(** [tuple c elements] is the plain node of [elements]. *)

val node :
  ?distinct:bool -> ?into:llmetadata -> llcontext -> Class.t -> (string * element) list -> llmetadata
(** [node c cls fields] is the node of class [cls] with these fields. *)

(** {1 Cycles} *)

val reserve : llcontext -> string -> llmetadata
(** [reserve c name] is a forward reference: a placeholder for a node that you will build later, by passing the
    reference as [~into]. Nodes and unfinished builders that hold the reference then hold that node. If that makes a
    node equal to an existing one, it is deleted and the existing one takes its place. *)

val open_references : llcontext -> string list
(** [open_references c] is the names of the forward references not yet finished, oldest first. *)

val check_closed : llcontext -> unit
(** [check_closed c] checks that every forward reference of [c] has been replaced by its node.
    @raise Llvm.Misuse naming those that have not. *)

val update : llmetadata -> int -> element -> unit
(** [update node i element] replaces element [i] of a distinct node, counting from 0. If the node has a class, it
    replaces field [i].
    @raise Llvm.Misuse unless [node] is distinct, or if that field holds no metadata. *)

val update_field : llmetadata -> string -> element -> unit
(** [update_field node field element] is {!update} of the field of that name. *)

(** {1 What front ends write most} *)

val attach : llvalue -> string -> llmetadata -> unit
(** [attach v kind node] sets the metadata [kind], such as ["tbaa"], of an instruction or a global. *)

(** Type-based alias analysis: accesses through unrelated types do not overlap. *)
module Tbaa : sig
  val root : llcontext -> string -> llmetadata
  (** [root c name] is the top of one language's tree of types. *)

  val scalar : llcontext -> string -> parent:llmetadata -> llmetadata
  (** [scalar c name ~parent] is a type that may alias its ancestors and descendants only. *)

  val structure : llcontext -> string -> (int * llmetadata) list -> llmetadata
  (** [structure c name members] is a struct type; a member is its offset in bytes and its type.
      @raise Llvm.Misuse if an offset is negative or less than the one before. *)

  val tag : ?constant:bool -> ?member_of:llmetadata * int -> llcontext -> llmetadata -> llmetadata
  (** [tag c ty] is the ["tbaa"] metadata for an access to the scalar [ty]. [member_of] is the struct that holds it and
      its offset there. [constant] says that the memory never changes. *)
end

(** Requests to the loop passes. *)
module Loop : sig
  type hint =
    | Unroll of bool
    | Unroll_full
    | Unroll_count of int
    | Vectorize of bool
    | Vectorize_width of int
    | Interleave_count of int
    | Distribute of bool
    | Must_progress
    | Property of string * element list  (** Any other, by its full name. *)

  val id : llcontext -> hint list -> llmetadata
  (** [id c hints] is a new ["llvm.loop"] node, for the branch that closes a loop.
      @raise Llvm.Misuse if a count or width is not positive. *)
end

(** Scoped aliasing. An access lists, as a {!tuple}, the scopes it is in (["alias.scope"]) and those
    it does not overlap (["noalias"]). *)
module Alias : sig
  val domain : llcontext -> string -> llmetadata
  (** [domain c name] is a new family of scopes; [name] is only a description. *)

  val scope : llcontext -> string -> domain:llmetadata -> llmetadata
  (** [scope c name ~domain] is a new scope of [domain]. *)
end

val branch_weights : llcontext -> int list -> llmetadata
(** [branch_weights c weights] is the ["prof"] metadata for a branch, a switch or a select, with one weight for each
    successor.
    @raise Llvm.Misuse if [weights] is empty, or a weight is negative or does not fit in 32 bits. *)

val range : lltype -> (int64 * int64) list -> llmetadata
(** [range ty intervals] is the ["range"] metadata for a load or call of the integer type [ty]. The interval
    [(low, high)] includes [low] but not [high], and may wrap. LLVM requires that the intervals neither overlap nor
    touch, and that they are in signed order.
    @raise Llvm.Misuse if there is no interval, an interval is empty, or a bound does not fit [ty]. *)
