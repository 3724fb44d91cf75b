let refuse cause format = Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = ""; cause; message })) format

let within name f =
  try f () with Llvm.Misuse { cause; message; _ } -> raise (Llvm.Misuse { fn = "Llvm_mdbuilder." ^ name; cause; message })

let map f list = List.rev (List.rev_map f list)
let plain ?(distinct = false) ?into c elements = Raw.make c Plain distinct into (map (fun e -> (None, e)) elements)
