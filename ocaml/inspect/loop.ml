(* The blocks form a forest: the parent of a block is the header of its innermost loop, and the parent of a header is
   the header of the enclosing loop. So a loop is the subtree of its header. *)
type forest = {
  graph : Llvm.llbasicblock Graph.t;
  is_header : bool array;
  only_goes_on : bool array;  (** Whether the block's terminator has one edge, and does nothing else. *)
  above : int array;
  below : int list array;
  depths : int array;  (** Of headers. *)
  preorder : int array;  (** The blocks, each subtree in one run... *)
  start : int array;  (** ...from here... *)
  stop : int array;  (** ...and before here. *)
}

type t = { forest : forest; head : int }

let none = Dominance.none

(* Headers are taken from the inside out. Each claims what lies backwards from its latches, where a loop that was
   found before counts as its header alone. *)
let nest (tree : Dominance.t) =
  let sources block = tree.graph.predecessors.(block) in
  let above = Array.map (fun _ -> none) tree.immediate and is_header = Array.map (fun _ -> false) tree.immediate in
  let shortcut = Array.mapi (fun block _ -> block) above in
  let rec outermost block =
    let next = shortcut.(block) in
    if next = block then block else (shortcut.(block) <- shortcut.(next); outermost shortcut.(block))
  in
  let rec claim header = function
    | [] -> ()
    | block :: rest when not (Dominance.is_reachable tree block) -> claim header rest
    | block :: rest ->
      is_header.(header) <- true;
      let block = outermost block in
      if block = header then claim header rest
      else begin
        above.(block) <- header;
        shortcut.(block) <- header;
        claim header (List.rev_append (sources block) rest)
      end
  in
  List.rev tree.reverse_postorder |> List.iter (fun header ->
      claim header (List.filter (Dominance.dominates tree header) (sources header)));
  (above, is_header)

let only_goes_on block =
  Llvm.block_terminator block |> Option.fold ~none:false ~some:(fun last ->
      List.mem (Raw.instruction_op last) [ Br; Switch; IndirectBr ] && Llvm.num_successors last = 1)

let compute f =
  let tree = Blame.on "Loop.compute" Dominance.compute f in
  let graph = tree.graph and above, is_header = nest tree in
  let roots, below = Graph.forest above in
  let table () = Array.map (fun _ -> 0) above in
  let depths = table () and preorder = table () and start = table () and stop = table () and count = ref 0 in
  let enter ~parent block =
    depths.(block) <- depths.(parent) + 1;
    preorder.(!count) <- block;
    start.(block) <- !count;
    incr count
  in
  Graph.search below roots ~enter ~leave:(fun block -> stop.(block) <- !count);
  { graph; is_header; only_goes_on = Array.map only_goes_on graph.nodes; above; below; depths; preorder; start; stop }

let loop_at forest head = if head <> none && forest.is_header.(head) then Some { forest; head } else None
let number name forest = Blame.on name (Graph.number forest.graph Llvm.value_of_block)

let header { forest; head } = forest.graph.nodes.(head)
let depth { forest; head } = forest.depths.(head)
let parent { forest; head } = loop_at forest forest.above.(head)
let children { forest; head } = List.filter_map (loop_at forest) forest.below.(head)
let all forest = List.filter_map (loop_at forest) (Graph.all forest.graph)
let outermost forest = List.filter (fun loop -> depth loop = 1) (all forest)

let innermost forest b =
  let block = number "Loop.innermost" forest b in
  loop_at forest (if forest.is_header.(block) then block else forest.above.(block))

let holds { forest = { start; stop; _ }; head } block = start.(head) <= start.(block) && start.(block) < stop.(head)
let contains loop b = holds loop (number "Loop.contains" loop.forest b)

let members { forest = { preorder; start; stop; _ }; head } =
  Array.to_list (Array.sub preorder start.(head) (stop.(head) - start.(head)))

let ways_out loop block = List.filter (Fun.negate (holds loop)) loop.forest.graph.successors.(block)
let in_order loop numbers = Graph.nodes loop.forest.graph (List.sort_uniq Int.compare numbers)
let blocks loop = in_order loop (members loop)
let latches loop = in_order loop (List.filter (holds loop) loop.forest.graph.predecessors.(loop.head))
let exiting loop = in_order loop (List.filter (fun block -> ways_out loop block <> []) (members loop))
let exits loop = in_order loop (List.concat_map (ways_out loop) (members loop))

let preheader ({ forest; head } as loop) =
  match List.filter (Fun.negate (holds loop)) forest.graph.predecessors.(head) with
  | [ block ] when forest.only_goes_on.(block) -> Some forest.graph.nodes.(block)
  | _ -> None
