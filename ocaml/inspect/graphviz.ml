open Llvm

(* Graphviz fails on a very long line, or a very wide box. *)
let breaks_before letter ~column = letter = '\n' || (letter = ' ' && column >= 100) || column >= 200

(* A string of lines set flush left, the last ended by [break].
   In a label, Graphviz reads a backslash or an HTML entity as an order. *)
let quoted ?(break = "") text =
  let out = Buffer.create (String.length text + 16) and column = ref 0 in
  let add letter =
    if breaks_before letter ~column:!column then begin
      Buffer.add_string out "\\l";
      column := 0
    end;
    if letter <> '\n' then incr column;
    match letter with
    | '\n' -> ()
    | '"' | '\\' -> Printf.bprintf out "\\%c" letter
    | '&' -> Buffer.add_string out "&amp;"
    | _ -> Buffer.add_char out letter
  in
  String.iter add text;
  "\"" ^ Buffer.contents out ^ break ^ "\""

(* [edges] gives the targets of a node, each with a label or [""]. *)
let draw title (graph : _ Graph.t) ~label ~edges =
  let out = Buffer.create 4096 in
  Printf.bprintf out "digraph %s {\n  node [shape=box, fontname=\"monospace\"];\n" (quoted title);
  Array.iteri (fun number node -> Printf.bprintf out "  n%d [label=%s];\n" number (label node)) graph.nodes;
  let arrow source (target, text) =
    let label = if text = "" then "" else Printf.sprintf " [label=%s]" (quoted text) in
    Hashtbl.find_opt graph.numbers target
    |> Option.iter (fun target -> Printf.bprintf out "  n%d -> n%d%s;\n" source target label)
  in
  Array.iteri (fun source node -> Seq.iter (arrow source) (edges node)) graph.nodes;
  Buffer.add_string out "}\n";
  Buffer.contents out

let unlabelled targets = Seq.map (fun target -> (target, "")) targets

let branches block =
  let unwinding target = Seq.map (fun target -> (target, "unwind")) (Option.to_seq target) in
  match Option.map Instruction.view (block_terminator block) with
  | Some (Cond_br { if_true; if_false; _ }) -> List.to_seq [ (if_true, "true"); (if_false, "false") ]
  | Some (Switch { default; cases; _ }) ->
    Seq.cons (default, "default") (Seq.map (fun (value, target) -> (target, Value.reference value)) (List.to_seq cases))
  | Some (Invoke { normal; unwind; _ }) -> Seq.cons (normal, "normal") (unwinding (Some unwind))
  | Some (Cleanup_ret { unwind; _ }) -> unwinding unwind
  | Some (Catch_switch { handlers; unwind; _ }) -> Seq.append (unlabelled (List.to_seq handlers)) (unwinding unwind)
  | _ -> unlabelled (Sequences.successors block)

(* Without the [%] or [@]. *)
let bare_name v =
  let reference = Value.reference v in
  String.sub reference 1 (String.length reference - 1)

let listing block =
  let lines = List.of_seq (Seq.map string_of_llvalue (Sequences.instructions block)) in
  quoted ~break:"\\l" (String.concat "\n" ((bare_name (value_of_block block) ^ ":") :: lines))

let cfg ?(instructions = true) =
  Blame.on "Graphviz.cfg" @@ fun f ->
  let graph = Graph.of_function f in
  let label = if instructions then listing else fun block -> quoted (bare_name (value_of_block block)) in
  draw (bare_name f) graph ~label ~edges:branches

let call_graph =
  Blame.on "Graphviz.call_graph" @@ fun m ->
  let calls = Call_graph.compute m in
  let edges f = List.to_seq (Call_graph.callees calls f) in
  draw "calls" (Graph.make (Sequences.functions m) edges) ~label:(fun f -> quoted (bare_name f))
    ~edges:(fun f -> unlabelled (edges f))
