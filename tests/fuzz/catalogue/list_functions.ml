(* Reads .mli files and prints an OCaml module that lists each function with the shape of its type. *)

open Parsetree

let declarations : (string, string list * type_declaration) Hashtbl.t = Hashtbl.create 64
let values = ref []

(* [scopes] are the prefixes under which a name may be found, innermost first. *)
let rec read_signature scopes items =
  let here = List.hd scopes in
  let read scopes item =
    match item.psig_desc with
    | Psig_open { popen_expr = { txt; _ }; _ } -> scopes @ [ String.concat "." (Longident.flatten txt) ^ "." ]
    | Psig_type (_, types) ->
      List.iter (fun ty -> Hashtbl.replace declarations (here ^ ty.ptype_name.txt) (scopes, ty)) types;
      scopes
    | Psig_value value ->
      values := (here ^ value.pval_name.txt, scopes, value.pval_type) :: !values;
      scopes
    | Psig_module { pmd_name = { txt = Some name; _ }; pmd_type = { pmty_desc = Pmty_signature items; _ }; _ } ->
      read_signature ((here ^ name ^ ".") :: scopes) items;
      scopes
    | _ -> scopes
  in
  ignore (List.fold_left read scopes items)

let list show items = "[" ^ String.concat "; " (List.map show items) ^ "]"

(* [bound] gives the shapes of type variables; [unfolding] stops at a recursive type. *)
let rec shape ~unfolding ~bound scopes ty =
  let inner = shape ~unfolding ~bound scopes in
  match ty.ptyp_desc with
  | Ptyp_var name -> Option.value (List.assoc_opt name bound) ~default:"Unit"
  | Ptyp_arrow (Optional _, argument, result) -> Printf.sprintf "Arrow (option (%s), %s)" (inner argument) (inner result)
  | Ptyp_arrow (_, argument, result) -> Printf.sprintf "Arrow (%s, %s)" (inner argument) (inner result)
  | Ptyp_tuple fields -> Printf.sprintf "Variant [%s]" (list inner fields)
  | Ptyp_poly (_, ty) -> inner ty
  | Ptyp_constr ({ txt; _ }, arguments) -> (
      let name = String.concat "." (Longident.flatten txt) and arguments = List.map inner arguments in
      let known = List.find_opt (Hashtbl.mem declarations) (List.map (fun scope -> scope ^ name) (scopes @ [ "" ])) in
      match known, name, arguments with
      | Some path, _, _ when not (List.mem path unfolding) -> declared ~unfolding path arguments
      | None, ("unit" | "bool" | "int" | "float" | "string"), _ -> String.capitalize_ascii name
      | None, ("int64" | "Int64.t"), _ -> "Int64"
      | None, "option", [ element ] -> Printf.sprintf "option (%s)" element
      | None, ("array" | "list" | "Seq.t"), [ element ] ->
        Printf.sprintf "%s (%s)" (String.capitalize_ascii (Filename.remove_extension name)) element
      | None, "result", [ ok; error ] -> Printf.sprintf "Variant [[%s]; [%s]]" ok error
      | _ -> Printf.sprintf "Opaque %S" name)
  | _ -> "Opaque \"a polymorphic variant\""

and declared ~unfolding path arguments =
  let scopes, declaration = Hashtbl.find declarations path in
  let variable (parameter, _) = match parameter.ptyp_desc with Ptyp_var name -> name | _ -> "_" in
  let bound = List.combine (List.map variable declaration.ptype_params) arguments in
  let inner = shape ~unfolding:(path :: unfolding) ~bound scopes in
  let record labels = list (fun label -> inner label.pld_type) labels in
  let constructor case =
    match case.pcd_args with Pcstr_tuple fields -> list inner fields | Pcstr_record labels -> record labels
  in
  match declaration.ptype_kind, declaration.ptype_manifest with
  | Ptype_variant cases, _ when List.for_all (fun case -> case.pcd_res = None) cases ->
    "Variant " ^ list constructor cases
  | Ptype_record labels, _ -> Printf.sprintf "Variant [%s]" (record labels)
  | Ptype_abstract, Some ty -> inner ty
  | Ptype_abstract, None when arguments = [] -> Printf.sprintf "Handle %S" path
  | _ -> Printf.sprintf "Opaque %S" path

let () =
  let read path =
    let channel = open_in_bin path in
    let name = String.capitalize_ascii (Filename.chop_suffix (Filename.basename path) ".mli") in
    read_signature [ name ^ "." ] (Parse.interface (Lexing.from_channel channel));
    close_in channel
  in
  List.iter read (List.tl (Array.to_list Sys.argv));
  print_endline "open Shape\n\nlet all = [";
  let print (path, scopes, ty) =
    let dot = String.rindex path '.' in
    let owner = String.sub path 0 dot and name = String.sub path (dot + 1) (String.length path - dot - 1) in
    Printf.printf "  binding %S %s.( %s ) (%s);\n" path owner name (shape ~unfolding:[] ~bound:[] scopes ty)
  in
  List.iter print (List.rev !values);
  print_endline "]"
