exception From_user of exn

let refuse cause = Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = ""; cause; message }))

let blame name = function
  | Llvm.Misuse { cause; message; _ } -> Llvm.Misuse { fn = "Llvm_orc." ^ name; cause; message }
  | From_user e | e -> e

let from_user f x = try f x with e -> raise (From_user e)
