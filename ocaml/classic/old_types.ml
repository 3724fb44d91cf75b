open Old_ir

let inside = function
  | Array { element; _ } | Vector { element; _ } -> [| element |]
  | Struct { fields; _ } | Named { fields = Some fields; _ } -> fields
  | Function { result_and_parameters; _ } -> result_and_parameters
  | Plain _ | Pointer _ | Named _ | Unreadable -> [||]

let has_kind ty raw =
  match (ty, Llvm.classify_type raw) with
  | Plain plain, _ -> plain = raw
  | Named _, Struct -> not (Llvm.is_literal raw)
  | Pointer _, Pointer | Array _, Array | Vector _, Vector | Struct _, Struct | Function _, Function -> true
  | _ -> false

(* LLVM's type for each old one that is in a place, or in a struct that is found by its name. *)
let counterparts m types places =
  let found = Hashtbl.create 64 and pending = Stack.create () in
  let pair (id, raw) =
    if not (Hashtbl.mem found id) && has_kind (types id) raw then
      let ids = inside (types id) and raws = Llvm.subtypes raw in
      let is_opaque = match types id with Named { fields = None; _ } -> true | _ -> false in
      let fits id raw = types id = Unreadable || has_kind (types id) raw in
      if is_opaque || (Array.length ids = Array.length raws && Array.for_all2 fits ids raws) then (
        Hashtbl.replace found id raw;
        Array.iteri (fun i id -> Stack.push (id, raws.(i)) pending) ids)
  in
  let follow place =
    pair place;
    while not (Stack.is_empty pending) do pair (Stack.pop pending) done
  in
  List.iter follow places;
  fun id name ->
    if name <> "" then Option.iter (fun raw -> follow (id, raw)) (Llvm.type_by_name m name);
    Hashtbl.find_opt found id

let build context ty ~resolved =
  let parts = Array.map resolved (inside ty) in
  if Array.exists Option.is_none parts then None
  else
    let parts = Array.map Option.get parts in
    match ty with
    | Plain raw -> Some (Lltype.recover raw)
    | Pointer { pointee; space } ->
      Some (Lltype.make (Llvm.qualified_pointer_type context space) (Array.of_list (Option.to_list (resolved pointee))))
    | Array { length; _ } -> Some (Types.array_type parts.(0) length)
    | Vector { length; _ } -> Some (Types.vector_type parts.(0) length)
    | Struct { packed; _ } -> Some ((if packed then Types.packed_struct_type else Types.struct_type) context parts)
    | Function { variadic; _ } ->
      let parameters = Array.sub parts 1 (Array.length parts - 1) in
      Some ((if variadic then Types.var_arg_function_type else Types.function_type) parts.(0) parameters)
    | Named _ | Unreadable -> None

(* A struct that was found by its name may be an earlier one, whose pointees stand. *)
let note_fields named fields =
  let choose own = function
    | Some field when Lltype.raw field = Lltype.raw own && Lltype.is_bare own -> field
    | _ -> own
  in
  let own = Lltype.parts named in
  if Array.length own = Array.length fields then Lltype.set_fields named (Array.map2 choose own fields)

let resolve m types places =
  let at table default id = if 0 <= id && id < Array.length table then table.(id) else default in
  let counterpart = counterparts m (at types Unreadable) places in
  let named id = function Named { name; _ } -> Option.map Lltype.recover (counterpart id name) | _ -> None in
  let table = Array.mapi named types and context = Llvm.module_context m in
  let resolved = at table None in
  types |> Array.iteri (fun id -> function
      | Named _ -> ()
      | ty -> table.(id) <- (try build context ty ~resolved with Llvm.Misuse _ -> None));
  types |> Array.iteri (fun id ty ->
      match (ty, table.(id)) with
      | Named { fields = Some fields; _ }, Some named -> note_fields named (Array.map resolved fields)
      | _ -> ());
  resolved
