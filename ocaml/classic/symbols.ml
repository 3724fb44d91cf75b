let pointer ty global = Lltype.pointing_to ty (Llvm.type_of global)
let define ty global = Llvalue.define (pointer ty global) global

let redeclare ty global =
  let own = Rules.target (Llvalue.recover global) in
  if Lltype.raw own = Lltype.raw ty && Lltype.is_bare own then define ty global
  else Llvalue.view (pointer ty global) global

let all m =
  let folds = Llvm.[ fold_right_globals; fold_right_functions; fold_right_aliases; fold_right_ifuncs ] in
  List.fold_right (fun fold -> fold List.cons m) folds []

let find name m =
  List.find_map (fun lookup -> lookup name m) Llvm.[ lookup_function; lookup_global; lookup_alias; lookup_ifunc ]

type snapshot = (string * Lltype.t) list

let snapshot m = List.rev_map (fun global -> (Llvm.value_name global, Rules.target (Llvalue.recover global))) (all m)

(* Gives each symbol its type from the snapshot, if that has the same layout and [replaces] its own. *)
let retype replaces m =
  List.iter @@ fun (name, ty) ->
  find name m |> Option.iter @@ fun global ->
  let own = Rules.target (Llvalue.recover global) in
  if Lltype.(same_layout (raw own) (raw ty)) && replaces own ty then ignore (define ty global)

let restore = retype (fun own _ -> Lltype.is_bare own)
let prefer = retype (fun own ty -> Lltype.is_bare own || Lltype.same_but_for_structs own ty)
