open Llvm
open Harness
open Fixture

let check_dead value = check_misuse "Llvm.value_name" "deleted" (fun () -> value_name value)

let () = test "deletion: a user is named, and nothing changes" @@ fun () ->
  let { m; f; b; _ } = open_function [ "x", i32_type ] in
  let negated = build_neg (param f 0) "negated" b in
  let user = build_not negated "user" b and before = string_of_llmodule m in
  check_misuse "Llvm.delete_instruction" "still used by %user = xor" (fun () -> delete_instruction negated);
  check_string before (string_of_llmodule m);
  List.iter delete_instruction [ user; negated ];
  check_dead negated

let () = test "deletion: an unused constant is no user, and a used one is" @@ fun () ->
  let { c; m; b; _ } = open_function ~returns:i64_type [] in
  let g = define_global "g" (const_int (i8_type c) 0) m in
  let address = const_ptrtoint g (i64_type c) in
  let ret = build_ret address b in
  check_misuse "Llvm.delete_global" "ret i64" (fun () -> delete_global g);
  delete_instruction ret;
  delete_global g;
  List.iter check_dead [ g; address ]

let () = test "deletion: a phi that names a block uses it, from any function" @@ fun () ->
  let { c; m; f; b; _ } = open_function [ "x", i32_type ] in
  let near = append_block c "near" f and g = define_function "g" (function_type (void_type c) [||]) m in
  let phi = build_phi [ param f 0, near; param f 0, entry_block g ] "phi" b in
  check_misuse "Llvm.delete_block" "%phi" (fun () -> delete_block near);
  check_misuse "Llvm.delete_function" "%phi" (fun () -> delete_function g);
  remove_block near;
  check_misuse "Llvm.delete_block" "%phi" (fun () -> delete_block near);
  let label = value_of_block near in
  delete_instruction phi;
  delete_block near;
  delete_function g;
  List.iter check_dead [ label; g ]

let () = test "deletion: a module takes with it the loose IR that uses it, and no other" @@ fun () ->
  let { c; m; f; b; _ } = open_function [ "x", i32_type ] in
  let clone = instr_clone (build_neg (param f 0) "" b) in
  let on_clone = build_not clone "" (builder c) and apart = build_freeze (undef (i8_type c)) "apart" (builder c) in
  dispose_module m;
  List.iter check_dead [ f; clone; on_clone ];
  check_ir "%apart = freeze i8 undef" apart;
  dispose_context c

let () = test "deletion: modules that use each other go only with their context" @@ fun () ->
  let { c; m; f; b; _ } = open_function [] in
  let other = create_module c "other" and ty = function_type (void_type c) [||] in
  let g = define_function "g" ty other in
  ignore (build_call ty g [||] "" b);
  ignore (build_call ty f [||] "" (builder_at_end c (entry_block g)));
  List.iter (fun m -> check_misuse "Llvm.dispose_module" "another module" (fun () -> dispose_module m)) [ m; other ];
  dispose_context c;
  check_misuse "Llvm.value_name" "disposed" (fun () -> value_name g)

let () = test "deletion: a handle stays dead however often its address is used" @@ fun () ->
  let { f; b; _ } = open_function [ "x", i32_type ] in
  let first = build_neg (param f 0) "" b in
  delete_instruction first;
  for _ = 1 to scaled 100_000 do
    let next = build_neg (param f 0) "" b in
    check "the new instruction is another handle" (next <> first && num_operands next = 2);
    delete_instruction next
  done;
  check_dead first

let () = test "deletion: a phi counts however it came to name the block, once others were deleted" @@ fun () ->
  let { c; f; b; _ } = open_function [ "x", i32_type ] in
  let block () = append_block c "" f and x = param f 0 in
  let is_named block = check_misuse "Llvm.delete_block" "phi" (fun () -> delete_block block) in
  delete_block (block ());
  let added = block () and old = block () and successor = block () and replacement = block () in
  let phi = build_phi [ x, added ] "" b in
  is_named added;
  insert_into_builder (instr_clone phi) "" b;
  delete_instruction phi;
  is_named added;
  ignore (build_br successor (builder_at_end c old));
  ignore (build_phi [ x, old ] "" (builder_at_end c successor));
  replace_all_uses_with (value_of_block old) (value_of_block replacement);
  delete_block old;
  is_named replacement

let () = test "deletion: a block whose address is taken may go, but not be left in no function" @@ fun () ->
  let m = parse {|@table = global [2 x ptr] [ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)]
    define void @f() { entry: ret void  a: ret void  b: ret void }|} in
  let f = find_function "f" m in
  let a = (basic_blocks f).(1) and loose = create_block (module_context m) "" in
  check_misuse "Llvm.remove_block" "address of label %a" (fun () -> remove_block a);
  check_misuse "Llvm.replace_all_uses_with" "address of label %a" (fun () ->
      replace_all_uses_with (value_of_block a) (value_of_block loose));
  delete_block a;
  delete_function f;
  check_ir "@table = global [2 x ptr] [ptr inttoptr (i32 1 to ptr), ptr inttoptr (i32 1 to ptr)]" (find_global "table" m);
  delete_block loose

let () = test "deletion: a builder still knows its block after the instruction that it was before" @@ fun () ->
  let { b; entry; _ } = open_function [] in
  let last = build_unreachable b in
  position_before last b;
  delete_instruction last;
  check_misuse "Llvm.build_ret_void" "was before was deleted" (fun () -> build_ret_void b);
  check "it is the same" (insertion_block b == entry);
  delete_block entry;
  check_misuse "Llvm.insertion_block" "block was deleted" (fun () -> insertion_block b)
