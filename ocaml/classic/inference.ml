open Llvm

let ( let* ) = Option.bind
let plain v = Lltype.recover (type_of v)
let operands_from first v = List.init (num_operands v - first) (fun i -> operand v (first + i))
let constant_index v = if classify_value v = ConstantInt then Option.map Int64.to_int (int64_of_const v) else None
let member_at ty path = List.fold_left (fun ty index -> let* ty = ty in Lltype.member ty index) (Some ty) path

let gep_type source indices gep =
  let path = match indices with [] -> [] | _ :: path -> List.map constant_index path in
  match member_at source path with
  | Some member -> Lltype.pointing_to member (type_of gep)
  | None -> plain gep

let is_gep v =
  match classify_value v with
  | Instruction GetElementPtr -> true
  | ConstantExpr -> constexpr_opcode v = GetElementPtr
  | _ -> false

(* LLVM drops a GEP of zeros, so an access may be to the start of what a pointer points to. *)
let rec leading raw ty =
  if Lltype.same_layout (Lltype.raw ty) raw then Some ty
  else
    let* first = Lltype.member ty (Some 0) in
    leading raw first

let the_only = function
  | first :: others when List.for_all (( == ) first) others -> Some first
  | _ -> None

(* An aggregate is built up from [undef], so its members tell its pointees. *)
let rec inserted whole member = function
  | [] -> if Lltype.is_bare whole && Lltype.raw whole = Lltype.raw member then member else whole
  | _ when Lltype.is_plain whole -> whole
  | index :: path ->
    let fill i part = if i = index || Lltype.kind whole = Array then inserted part member path else part in
    Lltype.make (Lltype.raw whole) (Array.mapi fill (Lltype.parts whole))

let from_definition known v =
  let pointer_to raw = Some (Lltype.pointing_to (Lltype.recover raw) (type_of v)) in
  let accessed raw pointer = let* pointee = Lltype.pointee (known pointer) in leading raw pointee in
  let common values = the_only (List.filter (Fun.negate Lltype.is_unknown) (List.map known values)) in
  let signature_part f index =
    let* signature = Lltype.pointee (known f) in
    if Lltype.kind signature = Function then Some (Lltype.parts signature).(index) else None
  in
  match classify_value v with
  | Function | GlobalVariable | GlobalAlias | GlobalIFunc -> pointer_to (global_value_type v)
  | BlockAddress -> pointer_to (i8_type (type_context (type_of v)))
  | Argument ->
    let f = param_parent v in
    let rec position i = if param f i == v then i else position (i + 1) in
    signature_part f (1 + position 0)
  | Instruction Alloca -> pointer_to (allocated_type v)
  | Instruction Load -> accessed (type_of v) (operand v 0)
  | Instruction (Call | Invoke) -> signature_part (operand v (num_operands v - 1)) 0
  | Instruction (PHI | Freeze) -> common (operands_from 0 v)
  | Instruction Select -> common (operands_from 1 v)
  | Instruction InsertValue -> Some (inserted (known (operand v 0)) (known (operand v 1)) (Array.to_list (indices v)))
  | Instruction ExtractValue -> member_at (known (operand v 0)) (List.map Option.some (Array.to_list (indices v)))
  | _ when is_gep v ->
    let raw = gep_source_element_type v in
    let source = Option.value (accessed raw (operand v 0)) ~default:(Lltype.recover raw) in
    Some (gep_type source (operands_from 1 v) v)
  | _ -> None

(* Passes turn GEPs into byte offsets, which say nothing of the pointee. *)
let from_geps v =
  let byte = i8_type (type_context (type_of v)) in
  let add_source sources use =
    let gep = user use in
    if is_gep gep && gep_source_element_type gep <> byte then Lltype.recover (gep_source_element_type gep) :: sources
    else sources
  in
  let* source = if is_constant v then None else the_only (fold_left_uses add_source [] v) in
  Some (Lltype.pointing_to source (type_of v))

let infer ~known v =
  let ty = match from_definition known v with Some ty when Lltype.raw ty == type_of v -> ty | _ -> plain v in
  if Lltype.is_unknown ty then Option.value (from_geps v) ~default:ty else ty
