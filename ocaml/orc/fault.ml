exception From_user of exn

let refuse = Llvm_refusal.refuse
let blame name = function From_user e -> raise e | e -> Llvm_refusal.sign ("Llvm_orc." ^ name) e
let from_user f x = try f x with e -> raise (From_user e)
