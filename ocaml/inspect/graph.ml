type 'a t = { nodes : 'a array; numbers : ('a, int) Hashtbl.t; successors : int list array; predecessors : int list array }

let make nodes targets =
  let nodes = Array.of_seq nodes in
  let numbers = Hashtbl.create (Array.length nodes) and predecessors = Array.map (fun _ -> []) nodes in
  Array.iteri (fun number node -> Hashtbl.add numbers node number) nodes;
  let is_new_edge source target =
    match predecessors.(target) with
    | latest :: _ when latest = source -> false
    | earlier -> predecessors.(target) <- source :: earlier; true
  in
  let edges source node =
    targets node |> Seq.filter_map (Hashtbl.find_opt numbers) |> Seq.filter (is_new_edge source) |> List.of_seq
  in
  let successors = Array.mapi edges nodes in
  { nodes; numbers; successors; predecessors = Array.map List.rev predecessors }

let of_function f = make (Sequences.blocks f) Sequences.successors

let reverse graph = { graph with successors = graph.predecessors; predecessors = graph.successors }

let number graph as_value node =
  let value = as_value node in
  match Hashtbl.find_opt graph.numbers node with
  | Some number -> number
  | None -> Blame.refuse Bad_state "%s is not part of what was analysed: it is from elsewhere, or newer" (Raw.reference value)

let nodes graph numbers = List.rev (List.rev_map (Array.get graph.nodes) numbers)
let all graph = List.init (Array.length graph.nodes) Fun.id

let search ?(enter = fun ~parent:_ _ -> ()) ?(leave = ignore) edges roots =
  let reached = Array.map (fun _ -> false) edges in
  (* The path holds each node above, with the edges that it has yet to try. *)
  let rec visit ~parent node path =
    if reached.(node) then continue path
    else begin
      reached.(node) <- true;
      enter ~parent node;
      continue ((node, edges.(node)) :: path)
    end
  and continue = function
    | [] -> ()
    | (node, []) :: path -> leave node; continue path
    | (node, next :: others) :: path -> visit ~parent:node next ((node, others) :: path)
  in
  List.iter (fun root -> visit ~parent:root root []) roots

let forest parents =
  let roots = ref [] and children = Array.map (fun _ -> []) parents in
  for node = Array.length parents - 1 downto 0 do
    let parent = parents.(node) in
    if parent < 0 then roots := node :: !roots else children.(parent) <- node :: children.(parent)
  done;
  (!roots, children)
