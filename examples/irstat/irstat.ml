(* Counts the instructions of a .ll or .bc file by opcode, or draws one of its functions. *)

open Llvm_inspect

let usage = "usage: irstat FILE [--cfg FUNCTION]\nPrints COUNT OPCODE lines for a .ll or .bc file, most frequent first."

(* LLVM's message for text starts with the file's name already. *)
let fail path message =
  let prefix = path ^ ":" in
  prerr_endline (String.trim (if String.starts_with ~prefix message then message else prefix ^ " " ^ message));
  exit 1

let read path =
  match Llvm_irreader.parse_ir (Llvm.create_context ()) (Llvm.MemoryBuffer.of_file path) with
  | m -> Option.iter (fail path) (Llvm_analysis.verify_module m); m
  | exception (Llvm.IoError message | Llvm_irreader.Error message) -> fail path message

let print_counts m =
  let counts = Hashtbl.create 64 in
  let count op = Hashtbl.replace counts op (1 + Option.value (Hashtbl.find_opt counts op) ~default:0) in
  Seq.iter count (Seq.map Instruction.opcode (module_instructions m));
  Hashtbl.fold (fun op count rows -> (count, Op.name op) :: rows) counts []
  |> List.sort (fun (count, name) (other, other_name) -> compare (other, name) (count, other_name))
  |> List.iter (fun (count, name) -> Printf.printf "%d %s\n" count name)

(* By its name, or as the IR writes it, which is the only way to one with no name: @0. *)
let find_function name m =
  let is_written f = List.mem (Value.reference f) [ name; "@" ^ name ] in
  match Llvm.lookup_function name m with
  | Some f -> Some f
  | None -> List.find_opt is_written (List.of_seq (functions m))

let print_cfg path name m =
  match find_function name m with
  | None -> fail path ("there is no function " ^ name)
  | Some f when Value.is_declaration f -> fail path (name ^ " is only declared, so it has no blocks")
  | Some f -> print_string (Graphviz.cfg f)

let () =
  let paths = ref [] and drawn = ref None in
  let options = [ "--cfg", Arg.String (fun name -> drawn := Some name), "FUNCTION  Print its control-flow graph for Graphviz" ] in
  Arg.parse options (fun path -> paths := path :: !paths) usage;
  match !paths, !drawn with
  | [ path ], None -> print_counts (read path)
  | [ path ], Some name -> print_cfg path name (read path)
  | _ -> Arg.usage options usage; exit 2
