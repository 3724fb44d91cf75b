(** Turns a natural function type, in which a C struct is an LLVM struct, into the lowered type and the attributes that
    the IR needs. *)

open Llvm

(** The optional arguments of {!Llvm_abi}'s functions. *)
type options = {
  unsigned : AttrIndex.t list;
  unions : (lltype * lltype list) list;
  vector_bits : int;
  by_address : bool;
}

(** An argument or a result. *)
type item = {
  shape : Shape.t;
  passing : Passing.t;
  place : AttrIndex.t;  (** Where it starts in the lowered type. *)
  is_unsigned : bool;
  is_address : bool;  (** Whether the user passes and receives a pointer to it. *)
}

type t = {
  platform : Platform.t;
  result : item option;  (** [None] for [void]. *)
  arguments : item list;
  lowered : lltype;
}

val make : options -> lltype -> extra:lltype list -> llmodule -> t
(** [make options natural ~extra m] lowers [natural]. [extra] are the types that a variadic call adds, after C's
    promotions. It changes nothing. *)

val lowered_types : item -> lltype list
(** [lowered_types argument] is the parameters that stand for [argument]. *)

val agree_with : llvalue -> t -> t
(** [agree_with f lowering] is [lowering], with the integers that [f] declares unsigned marked so. It raises if [f] was
    declared in any other way than [lowering] says. *)

val add_attributes : (llattribute -> AttrIndex.t -> unit) -> t -> unit
(** [add_attributes add lowering] calls [add] on each attribute that a function or a call needs. *)
