let on name f x = try f x with Llvm.Misuse fault -> raise (Llvm.Misuse { fault with fn = "Llvm_inspect." ^ name })
let refuse cause = Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = "Llvm_inspect"; cause; message }))

let wrong_kind expected v =
  let shown = if Raw.value_id v = Instruction then String.trim (Llvm.string_of_llvalue v) else Raw.reference v in
  refuse Wrong_kind "expected %s, got %s" expected shown
