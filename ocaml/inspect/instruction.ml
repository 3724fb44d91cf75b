open Llvm

(* [f i], if [i] is an instruction. *)
let checked name f = Blame.on ("Instruction." ^ name) (fun i -> ignore (Raw.instruction_op i); f i)

let view = Blame.on "Instruction.view" (fun i -> Decode.operation (Raw.instruction_op i) i)
let opcode = checked "opcode" Op.of_instruction
let opcode_name = checked "opcode_name" (fun i -> Op.name (opcode i))
let category = checked "category" (fun i -> Op.category (opcode i))
let is_phi = checked "is_phi" (fun i -> opcode i = PHI)
let defines_value = checked "defines_value" (fun i -> Raw.type_id (type_of i) <> Void)
let has_side_effects = checked "has_side_effects" Raw.has_side_effects
let reads_memory = checked "reads_memory" Raw.reads_memory
let writes_memory = checked "writes_memory" Raw.writes_memory
let parent = checked "parent" Raw.enclosing_block
let clone = checked "clone" instr_clone

let insert ?name i ~at =
  i |> checked "insert" @@ fun i ->
  let b = builder_at (value_context i) at in
  clear_current_debug_location b;
  insert_into_builder i (Option.value name ~default:(value_name i)) b
