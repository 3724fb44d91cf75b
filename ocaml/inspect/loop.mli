(** Natural loops, as LLVM's [LoopInfo] finds them. A loop is a header, and the blocks that can reach an edge back
    to it without passing it, where the header dominates that edge. A cycle with two entries is no loop, and
    unreachable blocks are in none.

    Lists are in the function's order of blocks; for loops, of their headers. A block that was not in the function
    when the loops were computed raises [Llvm.Misuse]. *)

open Llvm

type forest
(** The loops of one function. *)

type t
(** A loop. Compare two by their {!header}. *)

val compute : llvalue -> forest
(** [compute f] is the loops of the function [f], in nearly linear time. *)

val all : forest -> t list
(** [all loops] is every loop, at any depth. *)

val outermost : forest -> t list
(** [outermost loops] is those that are in no other. *)

val innermost : forest -> llbasicblock -> t option
(** [innermost loops b] is the smallest loop that holds [b]. *)

val header : t -> llbasicblock
(** [header loop] is the one block by which [loop] is entered. *)

val preheader : t -> llbasicblock option
(** [preheader loop] is the block to hoist code into: the only one outside [loop] that branches to its header, if
    that is all that its terminator does. The pass [loop-simplify] makes one. *)

val blocks : t -> llbasicblock list
(** [blocks loop] is its blocks, with those of the loops inside it. *)

val contains : t -> llbasicblock -> bool
(** [contains loop b] is whether [b] is one of them, in constant time. *)

val latches : t -> llbasicblock list
(** [latches loop] is its blocks that branch to its header. *)

val exiting : t -> llbasicblock list
(** [exiting loop] is its blocks that branch out of it. *)

val exits : t -> llbasicblock list
(** [exits loop] is the blocks outside that they branch to. *)

val depth : t -> int
(** [depth loop] is 1 for an outermost loop, and one more for each around it. *)

val parent : t -> t option
(** [parent loop] is the smallest loop around it. *)

val children : t -> t list
(** [children loop] is the loops whose parent it is. *)
