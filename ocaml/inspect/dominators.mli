(** Dominators: [a] dominates [b] if every path from the entry to [b] passes through [a]. As in LLVM, a block dominates
    itself, and every block dominates an unreachable one.

    Asking about a block that was not in the function when the tree was computed raises [Llvm.Misuse]. Lists of blocks
    are in the function's order, except for {!reverse_postorder}. *)

open Llvm

type t

val compute : llvalue -> t
(** [compute f] is the dominator tree of the function [f], in nearly linear time. A block with no terminator
    leads nowhere, and an edge to a block outside [f] is left out. *)

val root : t -> llbasicblock option
(** [root tree] is the entry block. A declaration has none. *)

val immediate : t -> llbasicblock -> llbasicblock option
(** [immediate tree b] is the nearest other dominator of [b]. The entry and unreachable blocks have none. *)

val children : t -> llbasicblock -> llbasicblock list
(** [children tree b] is the blocks whose immediate dominator is [b]. *)

val dominates : t -> llbasicblock -> llbasicblock -> bool
(** [dominates tree a b] is whether [a] dominates [b], in constant time. *)

val instruction_dominates : t -> llvalue -> llvalue -> bool
(** [instruction_dominates tree i j] is whether every path to the instruction [j] has passed [i] before it. *)

val is_reachable : t -> llbasicblock -> bool
(** [is_reachable tree b] is whether a path leads from the entry to [b]. *)

val frontier : t -> llbasicblock -> llbasicblock list
(** [frontier tree b] is the dominance frontier of [b]: the blocks that have a predecessor that [b] dominates, and that
    [b] does not strictly dominate. The first call computes the frontiers of all blocks. *)

val reverse_postorder : t -> llbasicblock list
(** [reverse_postorder tree] is the reachable blocks, each before its successors except along a cycle. *)
