open Dominance

type t = { tree : Dominance.t; frontiers : int list array Lazy.t }

let compute f =
  let tree = Blame.on "Dominators.compute" compute f in
  { tree; frontiers = lazy (frontiers tree) }

let number name { tree; _ } = Blame.on ("Dominators." ^ name) (Graph.number tree.graph Llvm.value_of_block)
let blocks { tree; _ } = Graph.nodes tree.graph

let root t = match t.tree.reverse_postorder with [] -> None | entry :: _ -> Some t.tree.graph.nodes.(entry)

let immediate t b = immediate_block t.tree (number "immediate" t b)
let children t b = blocks t t.tree.children.(number "children" t b)
let dominates t a b = dominates t.tree (number "dominates" t a) (number "dominates" t b)
let is_reachable t b = is_reachable t.tree (number "is_reachable" t b)
let frontier t b = blocks t (Lazy.force t.frontiers).(number "frontier" t b)
let reverse_postorder t = blocks t t.tree.reverse_postorder

let instruction_dominates t i =
  Blame.on "Dominators.instruction_dominates" @@ fun j ->
  let a = Llvm.instr_parent i and b = Llvm.instr_parent j in
  if a == b && is_reachable t b then Raw.comes_before i j else dominates t a b
