let refuse cause = Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = ""; cause; message }))

let sign fn e =
  let backtrace = Printexc.get_raw_backtrace () in
  Printexc.raise_with_backtrace (match e with Llvm.Misuse fault -> Llvm.Misuse { fault with fn } | e -> e) backtrace
