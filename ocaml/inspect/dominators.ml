open Dominance

type t = { tree : Dominance.t; frontiers : int list array Lazy.t }

(* A block is in the frontier of all from each of its predecessors up to, but not including, its own dominator. *)
let frontiers tree =
  let found = Array.map (fun _ -> []) tree.immediate in
  let rec climb block above =
    if above <> tree.immediate.(block) then
      match found.(above) with
      | latest :: _ when latest = block -> ()
      | earlier -> found.(above) <- block :: earlier; climb block tree.immediate.(above)
  in
  List.rev (Graph.all tree.graph) |> List.iter (fun block ->
      List.iter (climb block) (List.filter (is_reachable tree) tree.graph.predecessors.(block)));
  found

let compute f =
  let tree = Blame.on "Dominators.compute" compute f in
  { tree; frontiers = lazy (frontiers tree) }

let number name { tree; _ } = Blame.on ("Dominators." ^ name) (Graph.number tree.graph Llvm.value_of_block)
let blocks { tree; _ } = Graph.nodes tree.graph

let root t = match t.tree.reverse_postorder with [] -> None | entry :: _ -> Some t.tree.graph.nodes.(entry)

let immediate t b =
  let above = t.tree.immediate.(number "immediate" t b) in
  if above = none then None else Some t.tree.graph.nodes.(above)

let children t b = blocks t t.tree.children.(number "children" t b)
let dominates t a b = dominates t.tree (number "dominates" t a) (number "dominates" t b)
let is_reachable t b = is_reachable t.tree (number "is_reachable" t b)
let frontier t b = blocks t (Lazy.force t.frontiers).(number "frontier" t b)
let reverse_postorder t = blocks t t.tree.reverse_postorder

let instruction_dominates t i =
  Blame.on "Dominators.instruction_dominates" @@ fun j ->
  let a = Llvm.instr_parent i and b = Llvm.instr_parent j in
  if a == b && is_reachable t b then Raw.comes_before i j else dominates t a b
