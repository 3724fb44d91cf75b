(* Reports each constant index that is outside its array, in a .ll or .bc file that was compiled with -g and -O0. *)

open Llvm_inspect

let operation v = match view v with Instruction op | Constant (Expression op) -> Some op | _ -> None

(* The variable that a pointer is into, followed by the members on the way. *)
let rec name ?(passed = []) pointer =
  let name = name ~passed:(pointer :: passed) in
  match Source_variable.of_value pointer, operation pointer with
  | _ when List.memq pointer passed -> "?"
  | variable :: _, _ -> variable.name
  | [], Some (Gep { pointer = base; indices; source; _ }) ->
    let members = if Type.is_struct source && List.length indices > 1 then Source_member.path pointer else [] in
    String.concat "." (name base :: List.map (fun (member : Metadata_view.member) -> member.name) members)
  | [], Some (Load { from; _ }) -> name from.pointer
  | [], _ -> "?"

(* Each index that is outside its array, with the array's length. A pointer may be just past the end, if nothing is
   reached through it. An array of length 0 is a flexible member. *)
let rec outside ~is_reached ty = function
  | [] -> []
  | index :: rest -> (
      match Type.view ty, view index with
      | Array_type { element; length }, Constant (Int { value; _ }) ->
        let last = Int64.of_int (if is_reached || rest <> [] then length - 1 else length) in
        (if length > 0 && (value < 0L || value > last) then [ (value, length) ] else [])
        @ outside ~is_reached element rest
      | Array_type { element; _ }, _ -> outside ~is_reached element rest
      | Struct_type { fields; _ }, Constant (Int { value; _ }) ->
        outside ~is_reached (List.nth fields (Int64.to_int value)) rest
      | _ -> [])

(* The reports on the operands of [user], which is the instruction [at] or a constant within it. *)
let rec check ~at user =
  List.of_seq (Seq.map Operand.value (operands user)) |> List.concat_map @@ fun v ->
  match operation v with
  | Some (Gep { source; pointer; indices = _ :: indices; _ }) ->
    let is_reached =
      match operation user with
      | Some (Load { from = access; _ } | Store { into = access; _ }) -> access.pointer == v
      | Some (Gep { indices = _ :: _ :: _; _ }) -> true
      | _ -> false
    in
    let file, line =
      match List.find_map Location.of_value [ v; at ] with Some { file; line; _ } -> (file, line) | None -> ("?", 0)
    in
    List.map (fun (index, length) -> (file, line, name pointer, index, length)) (outside ~is_reached source indices)
    @ if Value.is_constant v then check ~at v else []
  | _ -> []

let read path =
  let fail message = Printf.eprintf "bounds: %s: %s\n" path (String.trim message); exit 2 in
  match Llvm_irreader.parse_ir (Llvm.create_context ()) (Llvm.MemoryBuffer.of_file path) with
  | m -> m
  | exception (Llvm.IoError message | Llvm_irreader.Error message) -> fail message

let () =
  if Array.length Sys.argv <> 2 then (prerr_endline "usage: bounds FILE"; exit 2);
  let add reports i = List.rev_append (check ~at:i i) reports in
  let reports = List.sort_uniq compare (Seq.fold_left add [] (module_instructions (read Sys.argv.(1)))) in
  reports |> List.iter (fun (file, line, name, index, length) ->
      Printf.printf "%s:%d: index %Ld is outside %s, which has %d elements\n" file line index name length);
  exit (if reports = [] then 0 else 1)
