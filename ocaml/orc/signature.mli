(** The types of a call, both in OCaml and in IR. Every number and pointer is passed as one 64-bit word. *)

type _ typ
type _ t = Returning : 'a typ -> 'a t | Parameter : 'a typ * 'b t -> ('a -> 'b) t | Variadic : 'a t -> 'a t

(** {1 The types, which [Llvm_orc] documents} *)

val ( @-> ) : 'a typ -> 'b t -> ('a -> 'b) t
val returning : 'a typ -> 'a t
val variadic : 'a t -> 'a t
val void : unit typ
val bool : bool typ
val i8 : int typ
val u8 : int typ
val i16 : int typ
val u16 : int typ
val i32 : int typ
val u32 : int typ
val int : int typ
val i64 : int64 typ
val float : float typ
val double : float typ
val pointer : nativeint typ
val string : string typ
val bigarray : ('a, 'b) Bigarray.kind -> ('a, 'b, Bigarray.c_layout) Bigarray.Array1.t typ
val genarray : ('a, 'b) Bigarray.kind -> 'c Bigarray.layout -> ('a, 'b, 'c) Bigarray.Genarray.t typ

module Struct : sig
  type ('whole, 'make) fields

  val make : 'make -> ('whole, 'make) fields
  val field : 'a typ -> ('whole -> 'a) -> ('whole, 'a -> 'make) fields -> ('whole, 'make) fields
  val seal : ?packed:bool -> ('whole, 'whole) fields -> 'whole typ
  val array : int -> 'a typ -> 'a array typ
end

(** {1 Crossing} *)

val interface : [ `Compiled | `Closure ] -> 'a t -> Glue.interface
(** [interface callee signature] is the IR types of [signature]. It raises for a type that cannot be passed in the
    direction that [callee] needs. *)

val import : (int64 list -> int64) -> ('a -> 'b) t -> 'a -> 'b
(** [import call signature] gives its arguments to [call], the last first. *)

val export : 'a t -> 'a -> int64 array -> int64
(** [export signature f words] applies [f] to [words]. *)
