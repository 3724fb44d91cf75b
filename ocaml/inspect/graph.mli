(** Directed graphs of handles, which are numbered from 0 in the order given. Nothing here recurses, so a graph
    may be of any depth. *)

type 'a t = private {
  nodes : 'a array;
  numbers : ('a, int) Hashtbl.t;
  successors : int list array;
  predecessors : int list array;
}

val make : 'a Seq.t -> ('a -> 'a Seq.t) -> 'a t
(** [make nodes targets] has one edge from each node to each of its [targets] that is a node. *)

val of_function : Llvm.llvalue -> Llvm.llbasicblock t
(** [of_function f] is the control-flow graph of [f]. Its entry, if it has one, is 0. *)

val reverse : 'a t -> 'a t
(** [reverse graph] has each edge turned round. *)

val number : 'a t -> ('a -> Llvm.llvalue) -> 'a -> int
(** [number graph as_value node] is the number of [node].
    @raise Llvm.Misuse if it is dead, or is not in [graph]. *)

val nodes : 'a t -> int list -> 'a list
(** [nodes graph numbers] is the node of each number. *)

val all : 'a t -> int list
(** [all graph] is the number of every node, in increasing order. *)

val search : ?enter:(parent:int -> int -> unit) -> ?leave:(int -> unit) -> int list array -> int list -> unit
(** [search edges roots] goes depth first from each root that it has not yet reached, calling [enter] on the way
    down and [leave] on the way up. The parent of a root is itself. *)

val forest : int array -> int list * int list array
(** [forest parents] is the roots, whose parent is negative, and the children of each node, both in increasing order. *)
