(* Source for LLVM 16 to 21. Dune's default profile would refuse it if one of these names were deprecated. *)

open Llvm

let () =
  let c = create_context () in
  let parse text = Llvm_irreader.parse_ir c (MemoryBuffer.of_string text) in
  let m = parse "" and number = const_int (i8_type c) in
  Llvm_linker.link_modules' m (parse "@linked = global i8 0");
  set_module_identifer m "renamed";
  let product = const_zext (const_mul (number 6) (const_or (number 3) (number 4))) (i32_type c) in
  ignore (define_global "folded" product m);
  print_string (string_of_llmodule m)
