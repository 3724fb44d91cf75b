(** Builds a function one instruction at a time, and chooses the names of its values.

    The {e open} block is the one that is being written. An operation appends an instruction to it and returns the
    result, under a fresh name that starts with [name]. A terminator closes the block. Appending with no block open
    raises [Invalid_argument], as do operands that must share a type and do not. *)

open Keyword
open Syntax

type t
(** A function being written. *)

val define : string -> typ -> (t -> unit) -> func
(** [define name returns body] is the function that [body] writes. [body] starts with the entry block open.
    @raise Invalid_argument if [body] leaves a block open, or makes a {!label} and never starts it. *)

val declare : ?variadic:bool -> string -> typ -> typ list -> func
(** [declare name returns takes] declares a function with the result type [returns] and the parameter types [takes]. *)

val param : ?name:string -> t -> typ -> operand
(** [param b typ] adds a parameter, after the others. *)

val self : t -> func
(** [self b] is the declaration of the function so far, for a recursive {!val-call}. *)

(** {1 Types and constants} *)

val i1 : typ
val i8 : typ
val i32 : typ
val i64 : typ
val ptr : typ

val int : typ -> int -> operand
(** [int i32 7] is [i32 7]. *)

val double : float -> operand
(** [double x] is a [double] constant with exactly the bits of [x]. *)

val global : string -> operand
(** [global name] is [ptr @name]. *)

(** {1 Blocks} *)

val label : ?name:string -> t -> name
(** [label b] names a block that is to be started later. *)

val start : t -> name -> unit
(** [start b label] opens the block named [label].
    @raise Invalid_argument if a block is still open, or [label] is not waiting to be started. *)

val current : t -> name
(** [current b] is the label of the open block. *)

(** {1 Operations} *)

val binary : ?name:string -> ?flags:Flag.t list -> t -> Binary.t -> operand -> operand -> operand
(** [binary b op x y] is [op x, y]. *)

val add : t -> operand -> operand -> operand
(** [add b x y] is [add x, y], with no flags. *)

val sub : t -> operand -> operand -> operand
(** [sub b x y] is [sub x, y], with no flags. *)

val mul : t -> operand -> operand -> operand
(** [mul b x y] is [mul x, y], with no flags. *)

val icmp : ?name:string -> t -> Icmp.t -> operand -> operand -> operand
(** [icmp b test x y] compares the integers or pointers [x] and [y]. The result is an [i1], or a vector of them if [x]
    is a vector. *)

val fcmp : ?name:string -> t -> Fcmp.t -> operand -> operand -> operand
(** [fcmp b test x y] is {!val-icmp} for floating-point numbers. *)

val cast : ?name:string -> t -> Cast.t -> operand -> typ -> operand
(** [cast b op x typ] is [op x to typ]. *)

val select : ?name:string -> t -> operand -> operand -> operand -> operand
(** [select b test x y] is [x] if [test] holds, and otherwise [y]. *)

val alloca : ?name:string -> t -> typ -> operand
(** [alloca b typ] is the address of a stack slot for one [typ]. *)

val load : ?name:string -> t -> typ -> operand -> operand
(** [load b typ address] reads a [typ] at [address]. *)

val store : t -> operand -> operand -> unit
(** [store b value address] writes [value] at [address]. *)

val gep : ?name:string -> t -> typ -> operand -> operand list -> operand
(** [gep b source base indices] is [getelementptr source, base, indices]. The result has the type of [base]. *)

val call : ?name:string -> t -> func -> operand list -> operand
(** [call b f arguments] calls [f], with the calling convention of [f]. If [f] returns nothing, the result is
    [(Void, Poison)]. *)

val phi : ?name:string -> t -> typ -> operand
(** [phi b typ] is a [phi] of type [typ]. It has no incoming values until {!incoming} adds them. *)

val incoming : t -> operand -> operand -> name -> unit
(** [incoming b phi value from] makes [phi] yield [value] when control comes from the block [from]. You may call it at
    any time before {!define} returns.
    @raise Invalid_argument unless {!val-phi} made [phi]. *)

val emit : ?name:string -> t -> typ -> operation -> operand
(** [emit b typ op] appends any operation, whose result has the type [typ]. *)

(** {1 Terminators} *)

val ret : t -> operand -> unit
(** [ret b x] returns [x]. It is [ret void] if [x] has the type [Void]. *)

val ret_void : t -> unit
(** [ret_void b] returns nothing. *)

val br : t -> name -> unit
(** [br b label] jumps to the block named [label]. *)

val cond_br : t -> operand -> name -> name -> unit
(** [cond_br b test yes no] jumps to [yes] if [test] holds, and otherwise to [no]. *)

val terminate : ?name:string -> t -> typ -> terminator -> operand
(** [terminate b typ op] closes the block with any terminator, whose result has the type [typ]. *)
