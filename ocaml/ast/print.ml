let text write x =
  let out = Buffer.create 256 in
  write out x;
  Buffer.contents out

let module_ = text Write_item.module_
let item = text Write_item.item
let block = text Write_instruction.block
let instruction = text Write_instruction.(instruction ~indent:"" operation)
let terminator = text Write_instruction.(instruction ~indent:"" terminator)
let typ = text Write_value.typ
let value = text Write_value.value
let operand = text Write_value.operand
let metadata = text Write_value.metadata
