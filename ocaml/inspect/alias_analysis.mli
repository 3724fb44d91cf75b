(** Whether two pieces of memory overlap, and what an instruction may do to one. The answers are those of LLVM's
    default alias analyses, which use the shape of pointers, attributes, and [!tbaa] and [!alias.scope] metadata. *)

open Llvm

(** How much memory a location covers. *)
type size =
  | Bytes of int  (** Exactly this many bytes, starting at the pointer. *)
  | Onwards  (** Any number of bytes, starting at the pointer. *)
  | Anywhere  (** Any part of the object that the pointer points into. *)

type location = {
  pointer : llvalue;
  size : size;
  access : llvalue option;  (** An instruction whose [!tbaa], [!alias.scope] and [!noalias] hold for this memory. *)
}

val location : ?size:size -> llvalue -> location
(** [location p] is the memory at the pointer [p], with no [access]. The default size is [Anywhere]. *)

val accessed : llvalue -> location option
(** [accessed i] is the memory that [i] accesses, if it is a [load], a [store], an [atomicrmw], a [cmpxchg] or a
    [va_arg]. *)

type t =
  | No  (** They never overlap. *)
  | May  (** LLVM cannot tell. *)
  | Partial of int option  (** They overlap. The second starts this many bytes after the first, if that is known. *)
  | Must  (** They start at the same address. *)

val alias : llvalue -> location -> location -> t
(** [alias f a b] is how [a] and [b] overlap in the function [f]. Inside a loop, it compares them in the same
    iteration. *)

val may_read : llvalue -> location -> bool
(** [may_read i a] is whether the instruction [i] may read any of [a]. *)

val may_write : llvalue -> location -> bool
(** [may_write i a] is whether [i] may write any of [a]. *)

val underlying_object : llvalue -> llvalue
(** [underlying_object p] is what the pointer [p] is based on, behind any number of [getelementptr]s, casts and aliases:
    an [alloca], a global or a parameter, or else the load, call, [phi] or [select] that LLVM cannot see through. *)

val constant_offset : llvalue -> llvalue * int64
(** [constant_offset p] is [(base, bytes)] such that [p] is [bytes] past [base], looking through constant indices
    only. It is [(p, 0L)] if there are none, or if [p] is a constant that is based on no global, and so has no data
    layout. *)
