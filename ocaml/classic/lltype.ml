type kind = Llvm.TypeKind.t

(* Programs use [=] and [Hashtbl.hash] on types, so this record has no cycle
   and never changes: the fields of a named struct are kept beside it. *)
type t = { id : int; raw : Llvm.lltype; parts : t array; is_plain : bool; context : Llvm.llcontext; kind : kind }

module By_raw = Handle.Table (struct
    type t = Llvm.lltype

    let equal = ( == )
    let hash raw = Handle.(hash (of_type raw))
  end)

module Shape = struct
  type nonrec t = Llvm.lltype * t array

  let equal (raw, parts) (other, others) =
    raw == other && Array.length parts = Array.length others && Array.for_all2 ( == ) parts others

  let hash (raw, parts) = Array.fold_left (fun hash part -> (65599 * hash) + part.id) Handle.(hash (of_type raw)) parts
end

module By_shape = Handle.Table (Shape)

type tables = {
  made : t By_shape.t;
  recovered : t By_raw.t;
  fields : t array By_raw.t;
  names : string By_raw.t;
  by_name : (string, t) Hashtbl.t;
  opaque_pointers : bool ref;
}

let all_tables =
  Per_context.create (fun () ->
      { made = By_shape.create 64; recovered = By_raw.create 64; fields = By_raw.create 16;
        names = By_raw.create 16; by_name = Hashtbl.create 16; opaque_pointers = ref false })

let tables raw = Per_context.find all_tables (Llvm.type_context raw)
let opaque_pointers context = (Per_context.find all_tables context).opaque_pointers
let forget = Per_context.forget all_tables
let raw ty = ty.raw
let id ty = ty.id
let is_plain ty = ty.is_plain
let context ty = ty.context
let kind ty = ty.kind
let is_named raw = Llvm.classify_type raw = Struct && not (Llvm.is_literal raw)

(* The latest answers of [make] and of [recover], which spare most calls the search for their context's tables.
   Threads may race for a slot, as a reader checks what it finds there. *)
let slots = 256
let lately_made, lately_recovered = (Array.make slots None, Array.make slots None)
let remember latest slot ty = latest.(slot) <- Some ty; ty

let intern raw parts =
  let { made; _ } = tables raw in
  match By_shape.find_opt made (raw, parts) with
  | Some ty -> ty
  | None ->
    let parts = Array.copy parts and kind = Llvm.classify_type raw in
    let is_plain = kind <> Pointer && Array.for_all is_plain parts in
    let ty = { id = By_shape.length made; raw; parts; is_plain; context = Llvm.type_context raw; kind } in
    By_shape.add made (raw, parts) ty;
    ty

let make raw parts =
  let slot = Shape.hash (raw, parts) land (slots - 1) in
  match lately_made.(slot) with
  | Some ty when Shape.equal (ty.raw, ty.parts) (raw, parts) -> ty
  | _ -> remember lately_made slot (intern raw parts)

let rec recover raw =
  let slot = Handle.(hash (of_type raw)) land (slots - 1) in
  match lately_recovered.(slot) with
  | Some ty when ty.raw == raw -> ty
  | _ ->
    remember lately_recovered slot @@ By_raw.memo (tables raw).recovered raw
    @@ fun () -> intern raw (if is_named raw then [||] else recover_parts raw)

and recover_parts raw = Array.map recover (Llvm.subtypes raw)

let set_fields ty fields =
  let t = tables ty.raw in
  By_raw.replace t.fields ty.raw (Array.copy fields);
  Llvm.struct_name ty.raw |> Option.iter @@ fun name ->
  By_raw.replace t.names ty.raw name;
  Hashtbl.replace t.by_name name ty

let name ty =
  match Llvm.struct_name ty.raw with None -> By_raw.find_opt (tables ty.raw).names ty.raw | name -> name

let by_name m name =
  let found = Llvm.type_by_name m name in
  match (found, Hashtbl.find_opt (Per_context.find all_tables (Llvm.module_context m)).by_name name) with
  | Some raw, Some _ when Llvm.is_opaque raw -> Some (recover raw)
  | _, None -> Option.map recover found
  | _, noted -> noted

let parts ty =
  if ty.kind <> Struct || not (is_named ty.raw) then ty.parts
  else
    match By_raw.find_opt (tables ty.raw).fields ty.raw with
    | Some fields -> fields
    | None -> recover_parts ty.raw

let pointer ?(space = 0) ty = make (Llvm.qualified_pointer_type (context ty) space) [| ty |]
let byte_pointer context = pointer (recover (Llvm.i8_type context))

let rec pointing_to ty raw =
  make raw [| (if kind (recover raw) = Pointer then ty else pointing_to ty (Llvm.element_type raw)) |]

let pointee ty = match (kind ty, ty.parts) with Pointer, [| pointee |] -> Some pointee | _ -> None
let is_unknown ty = kind ty = Pointer && Array.length ty.parts = 0

let member ty index =
  match (kind ty, index) with
  | (Array | Vector | ScalableVector), _ -> Some ty.parts.(0)
  | Struct, Some i ->
    let fields = parts ty in
    if 0 <= i && i < Array.length fields then Some fields.(i) else None
  | _ -> None

let rec same_layout a b =
  let same_members () =
    let members = Llvm.subtypes a and others = Llvm.subtypes b in
    Array.length members = Array.length others && Array.for_all2 same_layout members others
  in
  a == b
  ||
  match (Llvm.classify_type a, Llvm.classify_type b) with
  | Struct, Struct -> Llvm.((not (is_opaque a || is_opaque b)) && is_packed a = is_packed b) && same_members ()
  | Array, Array -> Llvm.(array_length a = array_length b) && same_members ()
  | _ -> false

let is_bare ty = ty == recover ty.raw

(* Whether [a] and [b] have one shape, where [ends] compares those that have no parts. *)
let rec alike ends a b =
  if a == b then true
  else if Array.length a.parts = 0 || Array.length b.parts = 0 then ends a b
  else a.raw = b.raw && Array.for_all2 (alike ends) a.parts b.parts

let same_but_for_structs = alike (fun a b -> is_named a.raw && is_named b.raw)

(* LLVM adds a dot and a number to a name that is taken. *)
let stem ty =
  name ty |> Option.map @@ fun name ->
  match String.rindex_opt name '.' with
  | Some dot when int_of_string_opt (String.sub name (dot + 1) (String.length name - dot - 1)) <> None ->
    String.sub name 0 dot
  | _ -> name

let are_namesakes a b = is_named a.raw && is_named b.raw && stem a <> None && stem a = stem b
let agree a b = a == b || (a.raw = b.raw && alike (fun a b -> a.raw = b.raw || are_namesakes a b) a b)

let sprintf = Printf.sprintf

(* Inside an array LLVM prints the name alone, quoted as it needs to be. *)
let struct_name ty =
  match name ty with
  | Some lost when Llvm.struct_name ty.raw = None -> "%" ^ lost
  | _ ->
    let text = Llvm.string_of_lltype (Llvm.array_type ty.raw 0) and prefix = String.length "[0 x " in
    String.sub text prefix (String.length text - prefix - 1)

let rec to_string ty =
  match (kind ty, Array.to_list ty.parts) with
  | Pointer, [ pointee ] -> (
      match Llvm.address_space ty.raw with
      | 0 -> to_string pointee ^ "*"
      | space -> sprintf "%s addrspace(%d)*" (to_string pointee) space)
  | Array, [ element ] -> sprintf "[%d x %s]" (Llvm.array_length ty.raw) (to_string element)
  | Vector, [ element ] -> sprintf "<%d x %s>" (Llvm.vector_size ty.raw) (to_string element)
  | Function, result :: parameters ->
    let rest = if Llvm.is_var_arg ty.raw then [ "..." ] else [] in
    sprintf "%s (%s)" (to_string result) (String.concat ", " (List.map to_string parameters @ rest))
  | Struct, _ -> if is_named ty.raw then struct_name ty else body ty
  | _ -> Llvm.string_of_lltype ty.raw

and body ty =
  let fields = String.concat ", " (List.map to_string (Array.to_list (parts ty))) in
  let braced = if fields = "" then "{}" else sprintf "{ %s }" fields in
  if Llvm.is_opaque ty.raw then "opaque" else if Llvm.is_packed ty.raw then sprintf "<%s>" braced else braced

let check ty = ignore (Llvm.classify_type ty.raw)
let definition ty = if is_named ty.raw then sprintf "%s = type %s" (to_string ty) (body ty) else to_string ty
