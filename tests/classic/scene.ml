(* What the tests of the classic interface start from. *)

open Llvm

let c = create_context ()
let void, i8, i32, i64 = (void_type c, i8_type c, i32_type c, i64_type c)
let bytes = pointer_type i8
let ints = pointer_type i32
let int = const_int i32

(* An open function of an [i8* %p] and an [i32* %q], which returns an [i8*]. *)
type t = { m : llmodule; f : llvalue; p : llvalue; q : llvalue; b : llbuilder }

let open_function () =
  let m = create_module c "test" in
  let f = define_function "f" (function_type bytes [| bytes; ints |]) m in
  set_value_name "p" (param f 0);
  set_value_name "q" (param f 1);
  { m; f; p = param f 0; q = param f 1; b = builder_at_end c (entry_block f) }

let parse ?(context = c) text = Llvm_irreader.parse_ir context (MemoryBuffer.of_string text)
let find_function name m = Option.get (lookup_function name m)
let instructions f = fold_right_blocks (fold_right_instrs List.cons) f []
let check_type want v = Harness.check_string want (string_of_lltype (type_of v))
let check_valid m = Option.iter (Harness.fail "the module is invalid: %s") (Llvm_analysis.verify_module m)
let check_misuse name part f = Harness.check_raises [ "Misuse"; name ^ ":"; part ] f
