let install printer =
  let directive = Lexing.from_string (Printf.sprintf "#install_printer Llvm.%s;;" printer) in
  ignore (Toploop.execute_phrase false Format.err_formatter (!Toploop.parse_toplevel_phrase directive))

let () = List.iter install [ "pp_llmodule"; "pp_lltype"; "pp_llvalue"; "pp_llbasicblock" ]
