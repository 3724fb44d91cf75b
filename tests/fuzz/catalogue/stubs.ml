(* The generated externals, and which of them a library's interface leads to. *)

open Parsetree

let rec externals items =
  let of_item item =
    match item.pstr_desc with
    | Pstr_primitive value -> [ value.pval_name.txt ]
    | Pstr_module { pmb_expr = { pmod_desc = Pmod_structure items; _ }; _ } -> externals items
    | _ -> []
  in
  List.concat_map of_item items

(* Records, for each name that a definition binds, the names of values and modules in that definition. *)
let rec note_mentions mentions item =
  let bound = ref [] and used = ref [] and default = Ast_iterator.default_iterator in
  let use (name : Longident.t Location.loc) = used := Longident.last name.txt :: !used in
  let expr self e = (match e.pexp_desc with Pexp_ident name -> use name | _ -> ()); default.expr self e in
  let module_expr self m = (match m.pmod_desc with Pmod_ident name -> use name | _ -> ()); default.module_expr self m in
  let bind (name : string Location.loc) = bound := name.txt :: !bound in
  let pat self p = (match p.ppat_desc with Ppat_var name -> bind name | _ -> ()); default.pat self p in
  let of_uses = { default with expr; module_expr } and of_patterns = { default with pat } in
  of_uses.structure_item of_uses item;
  (match item.pstr_desc with
   | Pstr_value (_, definitions) -> List.iter (fun one -> of_patterns.pat of_patterns one.pvb_pat) definitions
   | Pstr_module { pmb_expr = { pmod_desc = Pmod_structure items; _ }; _ } -> List.iter (note_mentions mentions) items
   | Pstr_module { pmb_name = { txt = Some name; _ }; _ } -> bound := [ name ]
   | _ -> ());
  List.iter (fun name -> Hashtbl.add mentions name !used) !bound

(* The stubs of [raw] that no chain of definitions in [sources] reaches from the names in [exported]. *)
let unreached ~raw ~sources ~exported =
  let mentions = Hashtbl.create 64 and reached = Hashtbl.create 64 in
  List.iter (fun path -> List.iter (note_mentions mentions) (Source.implementation path)) sources;
  let rec reach name =
    if not (Hashtbl.mem reached name) then begin
      Hashtbl.add reached name ();
      List.iter (List.iter reach) (Hashtbl.find_all mentions name)
    end
  in
  List.iter reach exported;
  List.filter (fun name -> not (Hashtbl.mem reached name)) (externals (Source.implementation raw))
