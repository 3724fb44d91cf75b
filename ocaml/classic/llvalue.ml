(* A value whose type has no pointer in it carries no old type, and is in no table. The same goes for the null metadata
   operand, which has no type. *)
type t = Tagged.t

module By_value = Handle.Table (struct
    type t = Llvm.llvalue

    let equal = ( == )
    let hash raw = Handle.(hash (of_value raw))
  end)

module By_value_and_number = Handle.Table (struct
    type t = Llvm.llvalue * int

    let equal (raw, n) (other, m) = raw == other && Int.equal n m
    let hash (raw, n) = Handle.(hash (of_value raw)) + n
  end)

type tables = {
  own : t By_value.t;
  views : t By_value_and_number.t;  (* By the id of the type. *)
  operand_types : Lltype.t By_value_and_number.t;
  mutable next_sweep : int;
}

let first_sweep = 4096

let all_tables =
  Per_context.create (fun () ->
      let table () = By_value_and_number.create 256 in
      { own = By_value.create 256; views = table (); operand_types = table (); next_sweep = first_sweep })

let forget = Per_context.forget all_tables
let size t = By_value.length t.own + By_value_and_number.(length t.views + length t.operand_types)

(* Values die in deletions, passes and links, also on the modern side. Looking
   for the dead whenever the tables have grown fourfold covers them all. *)
let sweep t =
  let if_alive raw entry = match Llvm.type_of raw with _ -> Some entry | exception Llvm.Misuse _ -> None in
  By_value.filter_map_inplace if_alive t.own;
  By_value_and_number.filter_map_inplace (fun (raw, _) -> if_alive raw) t.views;
  By_value_and_number.filter_map_inplace (fun (raw, _) -> if_alive raw) t.operand_types;
  t.next_sweep <- max first_sweep (4 * size t)

(* Those of the context that has the type [ty]. *)
let tables ty =
  let t = Per_context.find all_tables (Lltype.context ty) in
  if size t >= t.next_sweep then sweep t;
  t

let raw = Tagged.raw

let old_type v = if Tagged.is_alone v then Lltype.recover (Llvm.type_of (raw v)) else Tagged.old_type v

let type_of v =
  if not (Tagged.is_alone v) then ignore (Llvm.type_of (raw v));
  old_type v

let has_type ty v = old_type v == ty
let needs_no_type ty raw = Lltype.is_plain ty && Lltype.raw ty == Llvm.type_of raw

(* The one record for a value and a type is in [own] or in [views]. *)
let view ty raw =
  if needs_no_type ty raw then Tagged.alone raw
  else
    let t = tables ty in
    match By_value.find_opt t.own raw with
    | Some v when has_type ty v -> v
    | _ -> By_value_and_number.memo t.views (raw, Lltype.id ty) (fun () -> Tagged.typed raw ty)

let define ty raw =
  if needs_no_type ty raw then Tagged.alone raw
  else
    let t = tables ty and key = (raw, Lltype.id ty) in
    match By_value.find_opt t.own raw with
    | Some v when has_type ty v -> v
    | former ->
      let v =
        match By_value_and_number.find_opt t.views key with
        | Some v -> By_value_and_number.remove t.views key; v
        | None -> Tagged.typed raw ty
      in
      Option.iter (fun former -> By_value_and_number.replace t.views (raw, Lltype.id (old_type former)) former) former;
      By_value.replace t.own raw v;
      v

(* Inference follows operands, and a chain of them can be longer than the stack. *)
let deepest_inference = 1000

let rec recover_at depth raw =
  let bare = Lltype.recover (Llvm.type_of raw) in
  if Lltype.is_plain bare then Tagged.alone raw
  else
    match By_value.find_opt (tables bare).own raw with
    | Some v when Lltype.raw (old_type v) == Lltype.raw bare -> v
    | _ when depth > deepest_inference -> view bare raw
    | _ ->
      (* A cycle of instructions finds this first answer, and so ends. *)
      (match Llvm.classify_value raw with Instruction _ -> ignore (define bare raw) | _ -> ());
      define (Inference.infer ~known:(fun operand -> old_type (recover_at (depth + 1) operand)) raw) raw

let recover raw = match Llvm.classify_value raw with NullValue -> Tagged.alone raw | _ -> recover_at 0 raw

let held_as ty raw =
  if Lltype.raw ty == Llvm.type_of raw && not (Lltype.is_unknown ty) then view ty raw else recover raw

(* A note that is left behind by a value that is alone has another modern type, and [held_as] ignores it. *)
let note_operand user i v =
  if not (Tagged.is_alone v) then
    let ty = old_type v in
    let { operand_types; _ } = tables ty in
    if recover_at 0 (raw v) != v then By_value_and_number.replace operand_types (user, i) ty
    else if By_value_and_number.length operand_types > 0 then By_value_and_number.remove operand_types (user, i)

let built operands ty raw =
  if Llvm.is_constant raw then view ty raw
  else (
    List.iteri (note_operand raw) operands;
    define ty raw)

let plain operands raw =
  if not (List.for_all Tagged.is_alone operands || Llvm.is_constant raw) then List.iteri (note_operand raw) operands;
  Tagged.alone raw

let operand user i =
  let found = Llvm.operand (raw user) i in
  let place =
    match Llvm.classify_value (raw user) with
    | ConstantArray | ConstantStruct | ConstantVector -> Lltype.member (type_of user) (Some i)
    | GlobalVariable -> Lltype.pointee (type_of user)
    | _ -> By_value_and_number.find_opt (tables (type_of user)).operand_types (raw user, i)
  in
  match place with Some ty -> held_as ty found | None -> recover found

let is_cast v =
  match Llvm.classify_value (raw v) with
  | Instruction _ | Argument | Function | GlobalVariable | GlobalAlias | GlobalIFunc ->
    (not (Tagged.is_alone v)) && Lltype.kind (type_of v) = Pointer && recover (raw v) != v
  | _ -> false
