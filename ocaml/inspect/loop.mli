(** Natural loops, as LLVM's [LoopInfo] finds them. A {e back edge} is an edge to a block that dominates its source, and
    that block is a loop's {e header}. The loop is the header and every block that can reach one of its back edges
    without passing through the header. A cycle with two entries is not a loop, and unreachable blocks are in no loop.

    Lists of blocks are in the function's order, and lists of loops are in the order of their headers. Asking about a
    block that was not in the function when the loops were computed raises [Llvm.Misuse]. *)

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
(** [outermost loops] is the loops that are not inside another loop. *)

val innermost : forest -> llbasicblock -> t option
(** [innermost loops b] is the smallest loop that holds [b]. *)

val header : t -> llbasicblock
(** [header loop] is the one block by which [loop] is entered. *)

val preheader : t -> llbasicblock option
(** [preheader loop] is the block to hoist code into: the only one outside [loop] that branches to its header, if
    that is all that its terminator does. The pass [loop-simplify] makes one. *)

val blocks : t -> llbasicblock list
(** [blocks loop] is the blocks of [loop], including those of the loops inside it. *)

val contains : t -> llbasicblock -> bool
(** [contains loop b] is whether [b] is a block of [loop], in constant time. *)

val latches : t -> llbasicblock list
(** [latches loop] is the blocks of [loop] that branch to its header. *)

val exiting : t -> llbasicblock list
(** [exiting loop] is the blocks of [loop] that branch out of it. *)

val exits : t -> llbasicblock list
(** [exits loop] is the blocks outside [loop] that its blocks branch to. *)

val depth : t -> int
(** [depth loop] is 1 for an outermost loop, and one more for each loop around [loop]. *)

val parent : t -> t option
(** [parent loop] is the smallest loop around [loop]. *)

val children : t -> t list
(** [children loop] is the loops whose parent is [loop]. *)
