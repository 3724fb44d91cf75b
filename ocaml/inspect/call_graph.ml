open Llvm

type t = { graph : llvalue Graph.t; indirect : llvalue list array; components : int list list; recursive : bool array }

let target i = match Raw.instruction_op i with Call | Invoke | CallBr -> Some (called_value i) | _ -> None
let callee = Blame.on "Call_graph.callee" (fun i -> Option.bind (target i) Raw.function_behind)

let is_indirect i =
  match target i with Some pointer -> Raw.value_id pointer <> InlineAsm && callee i = None | None -> false

(* Kosaraju's algorithm: each search of the second round stays within one component, and finds the callers first. *)
let strong_components (graph : _ Graph.t) =
  let last_left_first = ref [] and found = ref [] in
  Graph.search graph.successors (Graph.all graph) ~leave:(fun f -> last_left_first := f :: !last_left_first);
  Graph.search graph.predecessors !last_left_first ~enter:(fun ~parent f ->
      found := match !found with
        | current :: others when parent <> f -> (f :: current) :: others
        | others -> [ f ] :: others);
  !found

let compute =
  Blame.on "Call_graph.compute" @@ fun m ->
  let code = Sequences.function_instructions in
  let graph = Graph.make (Sequences.functions m) (fun f -> Seq.filter_map callee (code f)) in
  let components = strong_components graph and recursive = Array.mapi List.mem graph.successors in
  components |> List.iter (function [ _ ] -> () | group -> List.iter (fun f -> recursive.(f) <- true) group);
  { graph; components; recursive; indirect = Array.map (fun f -> List.of_seq (Seq.filter is_indirect (code f))) graph.nodes }

let number name t =
  let as_function f = if Value.is_function f then f else Blame.wrong_kind "a function" f in
  Blame.on ("Call_graph." ^ name) (Graph.number t.graph as_function)

let functions t = Array.to_list t.graph.nodes
let callees t f = Graph.nodes t.graph t.graph.successors.(number "callees" t f)
let callers t f = Graph.nodes t.graph t.graph.predecessors.(number "callers" t f)
let indirect_calls t f = t.indirect.(number "indirect_calls" t f)
let is_recursive t f = t.recursive.(number "is_recursive" t f)
let components t = List.rev (List.rev_map (fun group -> Graph.nodes t.graph (List.sort Int.compare group)) t.components)
