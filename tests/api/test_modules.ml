open Llvm
open Harness
open Fixture

let () = test "modules: identifier, source file name and context" @@ fun () ->
  let c = create_context () in
  let m = create_module c "first" in
  check "the context is kept" (module_context m == c);
  check_string "first" (get_module_identifier m);
  set_module_identifier m "second";
  check_string "second" (get_module_identifier m);
  set_module_identifer m "third";
  check_string "first" (module_source_file_name m);
  set_module_source_file_name m "a\000.c";
  check_string "a\000.c" (module_source_file_name m);
  check_string "; ModuleID = 'third'\nsource_filename = \"a\\00.c\"\n" (string_of_llmodule m)

let () = test "modules: an identifier cannot hold a NUL" @@ fun () ->
  let c = create_context () in
  check_misuse "Llvm.create_module" "NUL" (fun () -> create_module c "a\000b");
  check_misuse "Llvm.set_module_identifier" "NUL" (fun () -> set_module_identifier (create_module c "m") "a\000b")

let () = test "modules: triple and data layout" @@ fun () ->
  let m = parse "" in
  check_strings [ ""; "" ] [ target_triple m; data_layout m ];
  set_target_triple "riscv64-unknown-elf" m;
  set_data_layout "e-p:32:32" m;
  check_misuse "Llvm.set_data_layout" "x86_64-linux" (fun () -> set_data_layout "x86_64-linux" m);
  check_strings [ "riscv64-unknown-elf"; "e-p:32:32" ] [ target_triple m; data_layout m ]

let () = test "modules: printing to a file and to the standard error" @@ fun () ->
  let m = parse "@g = global i8 7" in
  let text = string_of_llmodule m in
  check_contains "@g = global i8 7" text;
  with_temp_file ".ll" (fun path ->
      print_module path m;
      check_string text (read_file path);
      check_raises [ "IoError"; "(\"Not a directory\")" ] (fun () -> print_module (Filename.concat path "x") m));
  check_string text (stderr_of (fun () -> dump_module m))

let () = test "modules: a full disk raises" @@ fun () ->
  if Sys.file_exists "/dev/full" then check_raises [ "IoError"; "space" ] (fun () -> print_module "/dev/full" (parse "@g = global i8 7"))

let () = test "modules: assembly is set and appended by lines" @@ fun () ->
  let m = parse "module asm \"old\"" in
  set_module_inline_asm m "nop";
  append_module_inline_asm m "a\000b";
  check_string "nop\na\000b\n" (module_inline_asm m)

let () = test "modules: a flag of each behaviour" @@ fun () ->
  let c = create_context () in
  let m = create_module c "m" and value = value_as_metadata (const_int (i32_type c) 7) in
  let behaviors = ModuleFlagBehavior.[ Error; Warning; Require; Override; Append; AppendUnique ] in
  List.iteri (fun i behavior -> add_module_flag m behavior (string_of_int i) value) behaviors;
  check "each has its number" (module_flags m = Array.init 6 (fun i -> (i + 1, string_of_int i, value)));
  check "a flag is found" (get_module_flag m "3" = Some value);
  check "another is not" (get_module_flag m "6" = None)

let () = test "modules: a Max flag is listed, and keeps its key" @@ fun () ->
  let m = parse "!llvm.module.flags = !{!0}\n!0 = !{i32 7, !\"k\", i32 1}" in
  let two = value_as_metadata (const_int (i32_type (module_context m)) 2) in
  let replace i () = replace_mdnode_operand_with (get_named_metadata m "llvm.module.flags").(0) i two in
  replace 2 ();
  check_misuse "Llvm.replace_mdnode_operand_with" "flag" (replace 1);
  check "it has the new value" (module_flags m = [| (7, "k", two) |])

let () = test "modules: malformed flags are left to the verifier" @@ fun () ->
  let m = parse "!llvm.module.flags = !{!0, !1}\n!0 = !{}\n!1 = !{i32 1, null, null}" in
  check "neither is a flag" (module_flags m = [||] && get_module_flag m "k" = None);
  check_contains "module flag" (Option.get (Llvm_analysis.verify_module m))

let () = test "modules: a flag is neither null nor local" @@ fun () ->
  let { c; m; f; _ } = open_function [ ("x", i32_type) ] in
  let add value () = add_module_flag m ModuleFlagBehavior.Error "k" (value_as_metadata value) in
  check_misuse "Llvm.add_module_flag" "local" (add (param f 0));
  check_misuse "Llvm.add_module_flag" "null" (add (mdnull c))

let () = test "process: the version is llvm-config's" @@ fun () ->
  let major, minor, _ = llvm_version () in
  check_int Version.major major;
  check "it is a release" (minor >= 1)

let () = test "process: LLVM supports threads" @@ fun () -> check_bool true (is_multithreaded ())

let () = test "process: an added symbol is found" @@ fun () ->
  check "it is unknown at first" (process_symbol_address "answer_of_this_test" = None);
  add_process_symbol "answer_of_this_test" 42n;
  check "it is known" (process_symbol_address "answer_of_this_test" = Some 42n)

let () = test "process: a library's symbols are found once it is loaded" @@ fun () ->
  check_raises [ "IoError"; "no-such-library" ] (fun () -> load_library_permanently "no-such-library.so");
  with_temp_file ".so" @@ fun path ->
  ignore (output_of ~input:"int in_the_library;" "cc" [ "-shared"; "-fPIC"; "-xc"; "-"; "-o"; path ]);
  check "it is unknown at first" (process_symbol_address "in_the_library" = None);
  load_library_permanently path;
  check "it is known" (process_symbol_address "in_the_library" <> None)
