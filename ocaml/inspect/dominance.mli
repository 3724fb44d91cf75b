(** The dominator tree of a control-flow graph, by the numbers of its blocks. *)

type t = private {
  graph : Llvm.llbasicblock Graph.t;
  immediate : int array;  (** {!none} for the entry, and for an unreachable block. *)
  children : int list array;
  entered : int array;  (** When a search of the tree reaches the block; {!none} if it is unreachable. *)
  left : int array;
  reverse_postorder : int list;  (** Of the reachable blocks in [graph]. *)
  frontiers : int list array Lazy.t;  (** The dominance frontier of each block, in increasing order. *)
}

val none : int
(** The number of no block. *)

val compute : Llvm.llvalue -> t
(** [compute f] is the tree of the function [f]. *)

val compute_post : Llvm.llvalue -> t
(** [compute_post f] is LLVM's post-dominator tree of [f], over the reversed graph. It may have several roots. Every
    block counts as reachable, and [reverse_postorder] is empty. *)

val immediate_block : t -> int -> Llvm.llbasicblock option
(** [immediate_block tree b] is the block above [b] in the tree. *)

val is_reachable : t -> int -> bool
(** [is_reachable tree b] is whether a path leads from the entry to [b]. *)

val dominates : t -> int -> int -> bool
(** [dominates tree a b] is whether every path from the entry to [b] passes through [a]. *)
