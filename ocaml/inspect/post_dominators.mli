(** Post-dominators, as LLVM's [PostDominatorTree] finds them: [a] post-dominates [b] if every path from [b] out of the
    function passes through [a]. A block post-dominates itself. LLVM treats one block of each endless loop as an exit.

    Asking about a block that was not in the function when the tree was computed raises [Llvm.Misuse]. Lists of blocks
    are in the function's order. *)

open Llvm

type t

val compute : llvalue -> t
(** [compute f] is the post-dominator tree of the function [f]. That of a declaration is empty.
    @raise Llvm.Misuse if [f] is invalid or unfinished. *)

val roots : t -> llbasicblock list
(** [roots tree] is the blocks that no other post-dominates: the exits, and the blocks that choose between them. *)

val immediate : t -> llbasicblock -> llbasicblock option
(** [immediate tree b] is the nearest other post-dominator of [b]. *)

val children : t -> llbasicblock -> llbasicblock list
(** [children tree b] is the blocks whose immediate post-dominator is [b]. *)

val post_dominates : t -> llbasicblock -> llbasicblock -> bool
(** [post_dominates tree a b] is whether [a] post-dominates [b], in constant time. *)

val frontier : t -> llbasicblock -> llbasicblock list
(** [frontier tree b] is the blocks whose branches decide whether [b] runs, its control dependences: those that have a
    successor that [b] post-dominates, and that [b] does not strictly post-dominate. The first call computes the
    frontiers of all blocks. *)
