let refuse = Llvm_refusal.refuse
let within name f = try f () with e -> Llvm_refusal.sign (if String.contains name '.' then name else "Llvm." ^ name) e
