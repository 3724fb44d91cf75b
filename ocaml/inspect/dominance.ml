(* LLVM's own DominatorTree reads out of bounds when a branch leaves the function, as one to a block that is yet
   to be placed does. This is Lengauer and Tarjan's algorithm, in its simple form. *)

type t = {
  graph : Llvm.llbasicblock Graph.t;
  immediate : int array;
  children : int list array;
  entered : int array;
  left : int array;
  reverse_postorder : int list;
  frontiers : int list array Lazy.t;
}

let none = -1

(* [rank] numbers the reachable blocks in the preorder of a search, whose tree is [parent]. *)
let immediate_dominators (graph : _ Graph.t) ~rank ~parent ~preorder =
  let table value = Array.map (fun _ -> value) rank in
  let semi = Array.mapi (fun block _ -> block) rank in
  let best = Array.copy semi and ancestor = table none and immediate = table none and waiting = table [] in
  let is_better a b = rank.(semi.(a)) < rank.(semi.(b)) in
  let rec path_down below block =
    if ancestor.(block) = none || ancestor.(ancestor.(block)) = none then below
    else path_down (block :: below) ancestor.(block)
  in
  let shorten block =
    let above = ancestor.(block) in
    if is_better best.(above) best.(block) then best.(block) <- best.(above);
    ancestor.(block) <- ancestor.(above)
  in
  (* The block with the earliest semidominator on the way up from [block], among those linked so far. *)
  let best_above block = List.iter shorten (path_down [] block); best.(block) in
  let link block =
    graph.predecessors.(block) |> List.iter (fun source ->
        if rank.(source) <> none then
          let other = best_above source in
          if is_better other block then semi.(block) <- semi.(other));
    waiting.(semi.(block)) <- block :: waiting.(semi.(block));
    let above = parent.(block) in
    ancestor.(block) <- above;
    waiting.(above) |> List.iter (fun below ->
        let other = best_above below in
        immediate.(below) <- (if is_better other below then other else above));
    waiting.(above) <- []
  in
  let settle block = if immediate.(block) <> semi.(block) then immediate.(block) <- immediate.(immediate.(block)) in
  let below_entry = List.filter (fun block -> rank.(block) > 0) preorder in
  List.iter link (List.rev below_entry);
  List.iter settle below_entry;
  immediate

(* A block is in the frontier of all from each of its predecessors up to, but not including, its own dominator. *)
let frontiers (graph : _ Graph.t) immediate ~is_reachable =
  let found = Array.map (fun _ -> []) immediate in
  let rec climb block above =
    if above <> immediate.(block) then
      match found.(above) with
      | latest :: _ when latest = block -> ()
      | earlier -> found.(above) <- block :: earlier; climb block immediate.(above)
  in
  List.rev (Graph.all graph) |> List.iter (fun block ->
      List.iter (climb block) (List.filter is_reachable graph.predecessors.(block)));
  found

let of_immediate graph ~roots ~reverse_postorder immediate =
  let table () = Array.map (fun _ -> none) immediate and clock = ref 0 in
  let stamp times block = times.(block) <- !clock; incr clock in
  let _, children = Graph.forest immediate and entered = table () and left = table () in
  Graph.search children roots ~enter:(fun ~parent:_ -> stamp entered) ~leave:(stamp left);
  let frontiers = lazy (frontiers graph immediate ~is_reachable:(fun block -> entered.(block) <> none)) in
  { graph; immediate; children; entered; left; reverse_postorder; frontiers }

let compute f =
  let graph = Graph.of_function f in
  let table value = Array.map (fun _ -> value) graph.nodes in
  let entry = if graph.nodes = [||] then [] else [ 0 ] in
  let rank = table none and count = ref 0 in
  let parents = table none and latest_first = ref [] and reverse_postorder = ref [] in
  let enter ~parent block =
    rank.(block) <- !count;
    incr count;
    parents.(block) <- parent;
    latest_first := block :: !latest_first
  in
  Graph.search graph.successors entry ~enter ~leave:(fun block -> reverse_postorder := block :: !reverse_postorder);
  immediate_dominators graph ~rank ~parent:parents ~preorder:(List.rev !latest_first)
  |> of_immediate graph ~roots:entry ~reverse_postorder:!reverse_postorder

let compute_post f =
  let graph = Graph.reverse (Graph.of_function f) in
  let number = Option.fold ~none ~some:(Hashtbl.find graph.numbers) in
  let immediate = Array.map number (Raw.immediate_post_dominators f) in
  of_immediate graph ~roots:(fst (Graph.forest immediate)) ~reverse_postorder:[] immediate

let immediate_block tree block =
  if tree.immediate.(block) = none then None else Some tree.graph.nodes.(tree.immediate.(block))

let is_reachable tree block = tree.entered.(block) <> none

let dominates tree a b =
  (not (is_reachable tree b)) || (tree.entered.(a) <= tree.entered.(b) && tree.left.(b) <= tree.left.(a))
