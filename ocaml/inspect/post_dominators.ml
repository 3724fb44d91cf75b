open Dominance

type t = { tree : Dominance.t; frontiers : int list array Lazy.t }

let compute f =
  let tree = Blame.on "Post_dominators.compute" compute_post f in
  { tree; frontiers = lazy (frontiers tree) }

let number name { tree; _ } = Blame.on ("Post_dominators." ^ name) (Graph.number tree.graph Llvm.value_of_block)
let blocks { tree; _ } = Graph.nodes tree.graph

let roots t = blocks t (List.filter (fun block -> t.tree.immediate.(block) = none) (Graph.all t.tree.graph))
let immediate t b = immediate_block t.tree (number "immediate" t b)
let children t b = blocks t t.tree.children.(number "children" t b)
let post_dominates t a b = dominates t.tree (number "post_dominates" t a) (number "post_dominates" t b)
let frontier t b = blocks t (Lazy.force t.frontiers).(number "frontier" t b)
