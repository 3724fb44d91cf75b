let refuse cause format = Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = ""; cause; message })) format

let within name f =
  try f ()
  with Llvm.Misuse { cause; message; _ } ->
    let backtrace = Printexc.get_raw_backtrace () in
    let fn = if String.contains name '.' then name else "Llvm." ^ name in
    Printexc.raise_with_backtrace (Llvm.Misuse { fn; cause; message }) backtrace
