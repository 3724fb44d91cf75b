open Dominance

type t = Dominance.t

let compute f = Blame.on "Post_dominators.compute" compute_post f

let number name t = Blame.on ("Post_dominators." ^ name) (Graph.number t.graph Llvm.value_of_block)
let blocks t = Graph.nodes t.graph

let roots t = blocks t (List.filter (fun block -> t.immediate.(block) = none) (Graph.all t.graph))
let immediate t b = immediate_block t (number "immediate" t b)
let children t b = blocks t t.children.(number "children" t b)
let post_dominates t a b = dominates t (number "post_dominates" t a) (number "post_dominates" t b)
let frontier t b = blocks t (Lazy.force t.frontiers).(number "frontier" t b)
