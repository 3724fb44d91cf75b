open Dominance

type t = Dominance.t

let compute f = Blame.on "Dominators.compute" compute f

let number name t = Blame.on ("Dominators." ^ name) (Graph.number t.graph Llvm.value_of_block)
let blocks t = Graph.nodes t.graph

let root t = match t.reverse_postorder with [] -> None | entry :: _ -> Some t.graph.nodes.(entry)

let immediate t b = immediate_block t (number "immediate" t b)
let children t b = blocks t t.children.(number "children" t b)
let dominates t a b = dominates t (number "dominates" t a) (number "dominates" t b)
let is_reachable t b = is_reachable t (number "is_reachable" t b)
let frontier t b = blocks t (Lazy.force t.frontiers).(number "frontier" t b)
let reverse_postorder t = blocks t t.reverse_postorder

let instruction_dominates t i =
  Blame.on "Dominators.instruction_dominates" @@ fun j ->
  let a = Llvm.instr_parent i and b = Llvm.instr_parent j in
  if a == b && is_reachable t b then Raw.comes_before i j else dominates t a b
