(* The values of interfaces, each with the text of its type's [Shape.t]. *)

open Parsetree

let declarations : (string, string list * type_declaration) Hashtbl.t = Hashtbl.create 64

(* [scopes] are the prefixes under which a name may be found, innermost first. *)
let rec values_of ~folder scopes items =
  let here = List.hd scopes and inner = values_of ~folder in
  let declare scopes = List.iter (fun ty -> Hashtbl.replace declarations (here ^ ty.ptype_name.txt) (scopes, ty)) in
  let items_of module_type =
    match module_type.pmty_desc with
    | Pmty_signature items -> items
    | Pmty_alias name | Pmty_typeof { pmod_desc = Pmod_ident name; _ } ->
      Source.interface (Printf.sprintf "%s/%s.mli" folder (String.uncapitalize_ascii (Source.dotted name.txt)))
    | _ -> failwith ("cannot list the values of a module in " ^ here)
  in
  let of_item (scopes, found) item =
    match item.psig_desc with
    | Psig_open { popen_expr = { txt; _ }; _ } -> (scopes @ [ Source.dotted txt ^ "." ], found)
    | Psig_type (_, types) -> declare scopes types; (scopes, found)
    | Psig_typesubst types -> declare (List.tl scopes) types; (scopes, found)
    | Psig_value value -> (scopes, found @ [ (here, value.pval_name.txt, scopes, value.pval_type) ])
    | Psig_include { pincl_mod; _ } -> (scopes, found @ inner scopes (items_of pincl_mod))
    | Psig_module { pmd_name = { txt = Some name; _ }; pmd_type; _ } ->
      (scopes, found @ inner ((here ^ name ^ ".") :: scopes) (items_of pmd_type))
    | Psig_exception _ | Psig_attribute _ -> (scopes, found)
    | _ -> failwith (Format.asprintf "cannot list the values of %a" Pprintast.signature [ item ])
  in
  snd (List.fold_left of_item (scopes, []) items)

let list show items = "[" ^ String.concat "; " (List.map show items) ^ "]"

(* A type of functions, such as a signature for the JIT, is kept apart from its other instances. *)
let handle path arguments =
  let of_function = List.exists (String.starts_with ~prefix:"Arrow") arguments in
  Printf.sprintf "Handle %S" (if of_function then path ^ " of a function" else path)

(* [bound] gives the shapes of type variables; [unfolding] stops at a recursive type. *)
let rec shape ~unfolding ~bound scopes ty =
  let inner = shape ~unfolding ~bound scopes in
  match ty.ptyp_desc with
  | Ptyp_var name -> Option.value (List.assoc_opt name bound) ~default:"Unit"
  | Ptyp_any -> "Unit"
  | Ptyp_arrow (Optional _, argument, result) ->
    Printf.sprintf "Arrow (option (%s), %s)" (inner argument) (inner result)
  | Ptyp_arrow (_, argument, result) -> Printf.sprintf "Arrow (%s, %s)" (inner argument) (inner result)
  | Ptyp_tuple fields -> Printf.sprintf "Variant [%s]" (list inner fields)
  | Ptyp_constr ({ txt; _ }, arguments) -> (
      let name = Source.dotted txt and arguments = List.map inner arguments in
      let known = List.find_opt (Hashtbl.mem declarations) (List.map (fun scope -> scope ^ name) (scopes @ [ "" ])) in
      match known, name, arguments with
      | Some path, _, _ -> if List.mem path unfolding then handle path arguments else declared ~unfolding path arguments
      | None, ("unit" | "bool" | "int" | "nativeint" | "float" | "string"), _ -> String.capitalize_ascii name
      | None, ("int64" | "Int64.t"), _ -> "Int64"
      | None, "option", [ element ] -> Printf.sprintf "option (%s)" element
      | None, ("array" | "list" | "Seq.t"), [ element ] ->
        Printf.sprintf "%s (%s)" (String.capitalize_ascii (Filename.remove_extension name)) element
      | None, "result", [ ok; error ] -> Printf.sprintf "Variant [[%s]; [%s]]" ok error
      | _ -> handle name arguments)
  | _ -> handle (Format.asprintf "%a" Pprintast.core_type ty) []

and declared ~unfolding path arguments =
  let scopes, declaration = Hashtbl.find declarations path in
  let variable (parameter, _) = match parameter.ptyp_desc with Ptyp_var name -> name | _ -> "_" in
  let bound = List.combine (List.map variable declaration.ptype_params) arguments in
  let inner = shape ~unfolding:(path :: unfolding) ~bound scopes in
  let record labels = list (fun label -> inner label.pld_type) labels in
  let constructor case =
    match case.pcd_args with Pcstr_tuple fields -> list inner fields | Pcstr_record labels -> record labels
  in
  match declaration.ptype_private, declaration.ptype_kind, declaration.ptype_manifest with
  | Public, Ptype_variant cases, _ when List.for_all (fun case -> case.pcd_res = None) cases ->
    "Variant " ^ list constructor cases
  | Public, Ptype_record labels, _ -> Printf.sprintf "Variant [%s]" (record labels)
  | Public, Ptype_abstract, Some ty -> inner ty
  | _ -> handle path arguments

type t = { prefix : string; name : string; shape : string Lazy.t }

(* A shape may name a type of another interface, so it is worked out once all are read. *)
let read path =
  let describe (prefix, name, scopes, ty) = { prefix; name; shape = lazy (shape ~unfolding:[] ~bound:[] scopes ty) } in
  let folder = Filename.dirname path in
  List.map describe (values_of ~folder [ Source.module_name path ^ "." ] (Source.interface path))
