(** Pictures of IR, as text for Graphviz's [dot]. The text is ASCII, whatever the names in the IR. *)

val cfg : ?instructions:bool -> Llvm.llvalue -> string
(** [cfg f] is the control-flow graph of the function [f]. Each block is a box, which lists its instructions unless
    [instructions] is [false]. Each edge is an arrow, labelled with when it is taken. An edge to a block outside [f] is
    left out. *)

val call_graph : Llvm.llmodule -> string
(** [call_graph m] is the call graph of [m], with an arrow from each function to each function that it calls by name. *)
