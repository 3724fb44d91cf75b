exception From_user of exn
exception Failed of string

let () = Callback.register_exception "Llvm_orc.Failed" (Failed "")
let refuse = Llvm_refusal.refuse

let named name f =
  let sign = Llvm_refusal.sign ("Llvm_orc." ^ name) in
  try f () with
  | From_user e -> raise e
  | Llvm.Misuse fault -> sign (Llvm.Misuse { fault with message = Hidden.as_written fault.message })
  | Failed message -> sign (Llvm.Misuse { fn = ""; cause = Unsupported; message })

let from_user f x = try f x with e -> raise (From_user e)

let protect f ~finally =
  match f () with
  | result -> finally (); result
  | exception e -> finally (); raise e
