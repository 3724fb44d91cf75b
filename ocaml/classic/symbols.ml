let pointer ty global = Lltype.pointing_to ty (Llvm.type_of global)
let define ty global = Llvalue.define (pointer ty global) global

let redeclare ty global =
  let own = Rules.target (Llvalue.recover global) in
  if own == Lltype.recover (Lltype.raw ty) then define ty global else Llvalue.view (pointer ty global) global

type snapshot = (string * Lltype.t) list

let snapshot m =
  let add symbols global = (Llvm.value_name global, Rules.target (Llvalue.recover global)) :: symbols in
  Llvm.fold_left_functions add (Llvm.fold_left_globals add [] m) m

let restore m =
  List.iter (fun (name, ty) ->
      let lookup = if Lltype.kind ty = Function then Llvm.lookup_function else Llvm.lookup_global in
      Option.iter (fun global -> ignore (redeclare ty global)) (lookup name m))
