type t = Llvm.lluse

let value = Blame.on "Operand.value" Llvm.used_value
let user = Blame.on "Operand.user" Llvm.user
let index = Blame.on "Operand.index" Raw.use_index

let instruction =
  Blame.on "Operand.instruction" (fun slot -> if Value.is_instruction (user slot) then Some (user slot) else None)

let set slot = Blame.on "Operand.set" (fun v -> Llvm.set_operand (user slot) (index slot) v)
