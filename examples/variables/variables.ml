(* Lists the source variables of a .ll or .bc file: function, name, line and type, with tabs between them. *)

open Llvm_inspect

(* A name may hold any byte, and must stay in its column. *)
let cell text = if String.exists (fun byte -> byte < ' ') text then String.escaped text else text

let field node name = Option.bind node (fun md -> List.assoc_opt name (Metadata.fields md))
let number_in node name = match field node name with Some (Int n) -> n | _ -> 0L

(* Compilers copy functions, and their variables with them. Copies agree in all of this, and variables that only share
   a name and a line differ in their block. Sorting by it lists globals first, and then each function in turn. *)
let identity (v : Source_variable.t) =
  let block =
    match field v.scope "discriminator", field v.scope "scope" with
    | Some _, Some (Node numbered) -> Some numbered
    | _ -> v.scope
  in
  ( (number_in v.subprogram "line", Source_variable.function_name v),
    (v.line, Option.value v.parameter ~default:max_int, number_in block "line", number_in block "column"),
    (v.name, Source_variable.type_text v, v.file, if v.subprogram = None then v.scope else None) )

let print ((_, func), (line, _, _, _), (name, ty, _, _)) =
  Printf.printf "%s\t%s\t%d\t%s\n" (cell func) (cell name) line (cell ty)

let () =
  match Sys.argv with
  | [| _; path |] -> (
      match Llvm_irreader.parse_ir (Llvm.create_context ()) (Llvm.MemoryBuffer.of_file path) with
      | m ->
        Source_variable.all m
        |> List.filter (fun (v : Source_variable.t) -> v.name <> "")
        |> List.rev_map identity |> List.sort_uniq compare |> List.iter print
      | exception (Llvm.IoError message | Llvm_irreader.Error message) ->
        (* LLVM's message for text starts with the file's name already. *)
        let place = if String.starts_with ~prefix:(path ^ ":") message then "" else path ^ ": " in
        prerr_endline (place ^ String.trim message);
        exit 1)
  | _ -> prerr_endline "usage: variables FILE"; exit 2
