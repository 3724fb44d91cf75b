include Raw.Op

type category = Terminator | Unary | Binary | Memory | Cast | Other

let of_instruction i = Blame.on "Op.of_instruction" Raw.instruction_op i
let name = Raw.op_name

(* The constructors are in LLVM's order, which groups them by class. *)
let category op =
  if op <= CallBr then Terminator
  else if op = FNeg then Unary
  else if op <= Xor then Binary
  else if op <= AtomicRMW then Memory
  else if op <= AddrSpaceCast then Cast
  else Other
