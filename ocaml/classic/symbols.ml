let pointer ty global = Lltype.pointing_to ty (Llvm.type_of global)
let define ty global = Llvalue.define (pointer ty global) global

let redeclare ty global =
  let own = Rules.target (Llvalue.recover global) in
  if Lltype.raw own = Lltype.raw ty && Lltype.is_bare own then define ty global
  else Llvalue.view (pointer ty global) global

let all m =
  let add folds symbols = folds (Fun.flip List.cons) symbols m in
  List.rev Llvm.([] |> add fold_left_globals |> add fold_left_functions |> add fold_left_aliases |> add fold_left_ifuncs)

let find name m =
  List.find_map (fun lookup -> lookup name m) Llvm.[ lookup_function; lookup_global; lookup_alias; lookup_ifunc ]

type snapshot = (string * Lltype.t) list

let snapshot m = List.rev_map (fun global -> (Llvm.value_name global, Rules.target (Llvalue.recover global))) (all m)
let each_in m visit = List.iter (fun (name, ty) -> Option.iter (visit ty) (find name m))
let restore m = each_in m (fun ty global -> ignore (redeclare ty global))

let prefer m =
  each_in m @@ fun ty global ->
  let own = Rules.target (Llvalue.recover global) in
  ignore (if Lltype.raw own = Lltype.raw ty && Lltype.same_but_for_structs own ty then define ty global
          else redeclare ty global)
