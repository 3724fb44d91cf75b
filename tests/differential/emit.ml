(* Prints IR made with the official interface alone, so that it builds on either bindings. *)

let () =
  Constants.emit ();
  Operators.emit ();
  Data.emit ();
  Control.emit ();
  print_string (Llvm.string_of_llmodule Scene.m)
