open Llvalue

type llvalue = t

let within = Mistake.within
let type_of = type_of
let is_constant v = Llvm.is_constant (raw v)

(* [unless_cast name cast modern v] is the answer [cast] for a cast that left no trace. *)
let unless_cast name cast modern v = within name @@ fun () -> if is_cast v then cast () else modern (raw v)

let classify_value v =
  unless_cast "classify_value"
    (fun () : Llvm.ValueKind.t -> if is_constant v then ConstantExpr else Instruction BitCast)
    (fun v -> match Llvm.classify_value v with PoisonValue -> UndefValue | kind -> kind)
    v

let bitcast_if holds : Llvm.Opcode.t = if holds then BitCast else Invalid
let instr_opcode v = unless_cast "instr_opcode" (fun () -> bitcast_if (not (is_constant v))) Llvm.instr_opcode v
let constexpr_opcode v = unless_cast "constexpr_opcode" (fun () -> bitcast_if (is_constant v)) Llvm.constexpr_opcode v

let value_name v =
  unless_cast "value_name" (fun () -> if is_constant v then "" else Llvm.value_name (raw v)) Llvm.value_name v

let set_value_name name = unless_cast "set_value_name" ignore (Llvm.set_value_name name)
let delete_instruction = unless_cast "delete_instruction" ignore Llvm.delete_instruction
let num_operands = unless_cast "num_operands" (fun () -> 1) Llvm.num_operands

let string_of_llvalue v =
  within "string_of_llvalue" @@ fun () ->
  match classify_value v with
  | Argument when value_name v <> "" -> Rules.describe v
  | ConstantPointerNull | ConstantAggregateZero | ConstantArray | ConstantStruct | ConstantVector | ConstantExpr
  | UndefValue -> Rules.describe v
  | _ -> Llvm.string_of_llvalue (raw v)

let operand v i =
  within "operand" @@ fun () ->
  if not (is_cast v) then operand v i
  else if i = 0 then recover (raw v)
  else Mistake.refuse Out_of_range "the index %d is out of range: a cast has one operand" i

let set_operand user i v =
  within "set_operand" @@ fun () ->
  if is_cast user then Mistake.refuse Unsupported "a pointer cast is no longer an instruction; build a new one";
  Llvm.set_operand (raw user) i (raw v);
  note_operand (raw user) i v

let operands user = List.init (Llvm.num_operands (raw user)) (Llvalue.operand user)

let replace_all_uses_with old v =
  within "replace_all_uses_with" @@ fun () ->
  Rules.expect "the replacement" (type_of old) v;
  let users = Llvm.fold_left_uses (fun users use -> recover (Llvm.user use) :: users) [] (raw old) in
  let replace_in user = List.iteri (fun i found -> if found == old then set_operand user i v) (operands user) in
  if is_cast old || is_cast v then
    List.iter replace_in (List.filter (Fun.negate is_constant) (List.sort_uniq compare users));
  if not (is_cast old || raw old = raw v) then Llvm.replace_all_uses_with (raw old) (raw v)

let instr_clone v =
  let clone original =
    let copy = Llvm.instr_clone original in
    built (operands v) (type_of v) copy
  in
  unless_cast "instr_clone" (fun () -> v) clone v

let get_branch v =
  match Llvm.get_branch (raw v) with
  | Some (`Conditional (condition, yes, no)) -> Some (`Conditional (recover condition, yes, no))
  | Some (`Unconditional block) -> Some (`Unconditional block)
  | None -> None

let dispose_context context =
  Llvm.dispose_context context;
  Llvalue.forget context;
  Lltype.forget context
