(** Map and fold over every node of a tree. Neither needs more stack for a longer list. *)

open Syntax

(** A function for each kind of node. It is given the node after that node's parts were mapped. *)
type mapper = {
  typ : typ -> typ;
  value : value -> value;
  metadata : metadata -> metadata;
  attribute : attribute -> attribute;
  instruction : operation instruction -> operation instruction;
  terminator : terminator instruction -> terminator instruction;
  block : block -> block;
  item : item -> item;
}

val identity : mapper
(** [identity] changes nothing. Write your own mapper as [{ identity with ... }]. *)

val map : mapper -> module_ -> module_
(** [map mapper m] rebuilds [m] from the leaves up. Items, blocks and instructions are visited in the text's order. The
    order among the parts of one of them is unspecified. *)

val map_func : mapper -> func -> func
(** [map_func mapper f] is {!map} on the parts of one function. *)

type node =
  | Type_node of typ
  | Value_node of value
  | Metadata_node of metadata
  | Attribute_node of attribute
  | Instruction_node of operation instruction
  | Terminator_node of terminator instruction
  | Block_node of block
  | Item_node of item

val fold : ('a -> node -> 'a) -> 'a -> module_ -> 'a
(** [fold f init m] folds [f] over the nodes of [m], in the order of {!map}. *)

val fold_func : ('a -> node -> 'a) -> 'a -> func -> 'a
(** [fold_func f init func] is {!fold} on the parts of one function. *)

val functions : module_ -> func list
(** [functions m] is the declarations and definitions of [m], in order. *)

val number : func -> func
(** [number f] gives each unnamed parameter, block and result of the definition [f] the [Id] that LLVM
    gives it, so that every use has a visible definition. *)
