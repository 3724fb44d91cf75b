(* Only the null metadata operand has no type. *)
type t = { raw : Llvm.llvalue; ty : Lltype.t option }

type tables = {
  own : (Llvm.llvalue, t) Hashtbl.t;
  views : (Llvm.llvalue * Lltype.t, t) Hashtbl.t;
  operand_types : (Llvm.llvalue * int, Lltype.t) Hashtbl.t;
  mutable next_sweep : int;
}

let first_sweep = 4096

let all_tables =
  Per_context.create (fun () ->
      let table () = Hashtbl.create 256 in
      { own = table (); views = table (); operand_types = table (); next_sweep = first_sweep })

let forget = Per_context.forget all_tables
let size t = Hashtbl.length t.own + Hashtbl.length t.views + Hashtbl.length t.operand_types

(* Values die in deletions, passes and links, also on the modern side. Looking
   for the dead whenever the tables have doubled covers them all. *)
let sweep t =
  let if_alive raw entry = match Llvm.type_of raw with _ -> Some entry | exception Llvm.Misuse _ -> None in
  Hashtbl.filter_map_inplace if_alive t.own;
  Hashtbl.filter_map_inplace (fun (raw, _) -> if_alive raw) t.views;
  Hashtbl.filter_map_inplace (fun (raw, _) -> if_alive raw) t.operand_types;
  t.next_sweep <- max first_sweep (2 * size t)

let tables raw =
  let t = Per_context.find all_tables (Llvm.type_context (Llvm.type_of raw)) in
  if size t >= t.next_sweep then sweep t;
  t

let raw v = v.raw

let type_of v =
  let modern = Llvm.type_of v.raw in
  match v.ty with Some ty -> ty | None -> Lltype.recover modern

let has_type ty v = match v.ty with Some own -> own == ty | None -> false

(* The one record for a value and a type is in [own] or in [views]. *)
let view ty raw =
  let t = tables raw in
  match Hashtbl.find_opt t.own raw with
  | Some v when has_type ty v -> v
  | _ -> Memo.find t.views (raw, ty) (fun () -> { raw; ty = Some ty })

let define ty raw =
  let t = tables raw and v = view ty raw in
  Option.iter (fun former -> Hashtbl.replace t.views (raw, type_of former) former) (Hashtbl.find_opt t.own raw);
  Hashtbl.remove t.views (raw, ty);
  Hashtbl.replace t.own raw v;
  v

(* Inference follows operands, and a chain of them can be longer than the stack. *)
let deepest_inference = 1000

let rec recover_at depth raw =
  let t = tables raw and modern = Llvm.type_of raw in
  match Hashtbl.find_opt t.own raw with
  | Some v when Lltype.raw (type_of v) = modern -> v
  | _ when depth > deepest_inference -> view (Lltype.recover modern) raw
  | _ ->
    (* A cycle of phis finds this first answer, and so ends. *)
    ignore (define (Lltype.recover modern) raw);
    define (Inference.infer ~known:(fun operand -> type_of (recover_at (depth + 1) operand)) raw) raw

let recover raw = if Llvm.classify_value raw = NullValue then { raw; ty = None } else recover_at 0 raw

let held_as ty raw =
  if Lltype.raw ty = Llvm.type_of raw && not (Lltype.is_unknown ty) then view ty raw else recover raw

let note_operand user i v =
  let { operand_types; _ } = tables user in
  if recover v.raw == v then Hashtbl.remove operand_types (user, i)
  else Hashtbl.replace operand_types (user, i) (type_of v)

let built operands ty raw =
  if Llvm.is_constant raw then view ty raw
  else (
    List.iteri (note_operand raw) operands;
    define ty raw)

let operand user i =
  let found = Llvm.operand user.raw i in
  let place =
    match Llvm.classify_value user.raw with
    | ConstantArray | ConstantStruct | ConstantVector -> Lltype.member (type_of user) (Some i)
    | GlobalVariable -> Lltype.pointee (type_of user)
    | _ -> Hashtbl.find_opt (tables user.raw).operand_types (user.raw, i)
  in
  match place with Some ty -> held_as ty found | None -> recover found

let is_cast v =
  match Llvm.classify_value v.raw with
  | Instruction _ | Argument | Function | GlobalVariable | GlobalAlias | GlobalIFunc ->
    Lltype.kind (type_of v) = Pointer && recover v.raw != v
  | _ -> false
