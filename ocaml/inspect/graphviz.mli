(** Pictures of IR, as text for Graphviz's [dot]. The text is ASCII, whatever the names in the IR. *)

val cfg : ?instructions:bool -> Llvm.llvalue -> string
(** [cfg f] is the control-flow graph of the function [f]: a box a block, which lists its instructions unless
    [instructions] is [false], and an arrow an edge, labelled with when it is taken. An edge to a block outside
    [f] is left out. *)

val call_graph : Llvm.llmodule -> string
(** [call_graph m] has an arrow from each function of [m] to each that it calls by name. *)
