let on name f x = try f x with e -> Llvm_refusal.sign ("Llvm_inspect." ^ name) e
let refuse = Llvm_refusal.refuse

let wrong_kind expected v =
  let shown = if Raw.value_id v = Instruction then String.trim (Llvm.string_of_llvalue v) else Raw.reference v in
  refuse Wrong_kind "expected %s, got %s" expected shown
