open Harness
open Llvm_orc
open Jit

let () = test "jit: it describes the host" @@ fun () ->
  let jit = create () in
  let machine = Llvm_target.(TargetMachine.create ~triple:(triple jit) (Target.by_triple (triple jit))) in
  check_string (Llvm_target.Target.default_triple ()) (triple jit);
  check_string Llvm_target.(DataLayout.as_string (TargetMachine.data_layout machine)) (data_layout jit);
  check_string "" (global_prefix jit)

let () = test "modules: adding consumes the module and spares its context" @@ fun () ->
  let context = Llvm.create_context () and jit = create ~level:Aggressive () in
  let m = Fixture.parse ~context (constant "f" 3) in
  add_module jit m;
  refuses "add_module" "module" (fun () -> add_module jit m);
  check_string "i8" (Llvm.string_of_lltype (Llvm.i8_type context));
  Llvm.dispose_context context;
  check_int 3 (run jit "f")

let () = test "modules: a refused one stays the caller's" @@ fun () ->
  let jit = of_ir (constant "f" 1) in
  let refused why m =
    refuses "add_module" why (fun () -> add_module jit m);
    check "it is alive" (Llvm.lookup_function "f" m <> None)
  in
  refused {|duplicate definition of "f"|} (Fixture.parse (constant "f" 2));
  refused "data layout" (Fixture.parse ("target datalayout = \"E\"\n" ^ constant "f" 2));
  refused "is for wasm32" (Fixture.parse ("target triple = \"wasm32\"\n" ^ constant "f" 2));
  refused "terminator" (Fixture.open_function []).m;
  check_int 1 (run jit "f")

let () = test "symbols: a missing one raises, and may be defined afterwards" @@ fun () ->
  let jit = of_ir (successor "f" "g") in
  refuses "lookup" {|"nowhere" is not defined|} (fun () -> lookup jit "nowhere");
  refuses "get_function" {|"g" is not defined, and "f" needs it|} (fun () -> run jit "f");
  add jit (constant "g" 4);
  check_int 5 (run jit "f")

let () = test "symbols: modules may need each other" @@ fun () ->
  let jit = of_ir (successor "f" "h" ^ constant "g" 1) in
  add jit (successor "h" "g");
  check_int 3 (run jit "f")

let () = test "symbols: weak, optional, unused and thread-local ones link" @@ fun () ->
  let jit = of_ir "define linkonce_odr i32 @w() { ret i32 1 }\ndefine weak i32 @v() { ret i32 1 }" in
  add jit (constant "w" 2 ^ "define weak i32 @v() { ret i32 2 }");
  add jit
    {|declare void @unused()
      @absent = extern_weak global i32
      @local = thread_local global i32 6
      define i32 @f() { %n = load i32, ptr @local
        %a = ptrtoint ptr @absent to i32
        %s = add i32 %n, %a
        ret i32 %s }|};
  List.iter2 (fun want name -> check_int want (run jit name)) [ 2; 1; 6 ] [ "w"; "v"; "f" ]

let () = test "symbols: the linker supplies a section's bounds" @@ fun () ->
  let jit = of_ir {|@x = global i32 8, section "mine"
                    @__start_mine = external global i32
                    define i32 @f() { %n = load i32, ptr @__start_mine
                      ret i32 %n }|} in
  check_int 8 (run jit "f")

let () = test "symbols: addresses and bigarrays" @@ fun () ->
  let jit = of_ir "@cell = external global i32\ndefine i32 @f() { %n = load i32, ptr @cell\nret i32 %n }" in
  define_bigarray jit "cell" Bigarray.(Array1.of_array int32 c_layout [| 12l |]);
  Gc.compact ();
  define_address jit "same" (lookup jit "f");
  check_int 12 (run jit "same");
  refuses "define_address" "duplicate" (fun () -> define_address jit "same" 8n);
  define_address jit "null" 0n;
  refuses "get_function" "is null" (fun () -> run jit "null")

let () = test "symbols: the process's can be hidden or replaced" @@ fun () ->
  let jit = create () in
  check_int (Unix.getpid ()) (run jit "getpid");
  add jit (constant "getpid" 0);
  check_int 0 (run jit "getpid");
  refuses "lookup" "not defined" (fun () -> lookup (create ~process_symbols:false ()) "getpid")

let () = test "dylibs: each has its own names, and a link order" @@ fun () ->
  let jit = of_ir (successor "f" "g") in
  let dylib name n =
    let dylib = Dylib.create jit name in
    add ~tracker:(Tracker.default dylib) jit (constant "g" n);
    dylib
  in
  let ten = dylib "ten" 10 and twenty = dylib "twenty" 20 in
  refuses "get_function" "not defined" (fun () -> run jit "f");
  Dylib.set_link_order (Dylib.main jit) [ twenty; ten ];
  check_int 21 (run jit "f");
  check_int 10 (run ~dylib:ten jit "g");
  check_strings [ "main"; "ten" ] (List.map Dylib.name (List.filter_map (Dylib.find jit) [ "main"; "none"; "ten" ]));
  refuses "Dylib.create" "already" (fun () -> Dylib.create jit "ten");
  refuses "lookup" "another JIT" (fun () -> lookup ~dylib:ten (create ()) "g");
  refuses "add_module" "another JIT" (fun () -> add ~tracker:(Tracker.default ten) (create ()) "")

let () = test "dylibs: a generator defines what is missing" @@ fun () ->
  let jit = of_ir (successor "f" "n41") in
  Dylib.add_generator (Dylib.main jit) (function
      | "n41" -> add jit (constant "n41" 41)
      | "self" -> ignore (lookup jit "self")
      | _ -> dispose jit);
  check_int 42 (run jit "f");
  refuses "lookup" "not defined" (fun () -> lookup jit "self");
  refuses "dispose" "generator" (fun () -> lookup jit "other")

let () = test "dylibs: shared and static libraries" @@ fun () ->
  let check_loads load path =
    let jit = of_ir (successor "f" "g") in
    check_raises [ "Misuse"; "library:"; "no-such-file" ] (fun () -> load (Dylib.main jit) "no-such-file");
    load (Dylib.main jit) path;
    check_int 8 (run jit "f")
  in
  let source = "int g(void) { return 7; }" in
  with_compiled [ "-shared" ] source (check_loads Dylib.load_shared_library);
  with_compiled [ "-c" ] source @@ fun member ->
  with_archive member (check_loads Dylib.load_static_library)

let () = test "objects: they link with modules, both ways" @@ fun () ->
  let jit = of_ir (successor "f" "g") in
  let add_file = add_file jit in
  let h = tracked jit (constant "h" 20) in
  with_compiled [ "-c" ] "int h(void); int g(void) { return 2 * h(); }" (fun path ->
      add_file path;
      refuses "add_object" "duplicate" (fun () -> add_file path));
  check_int 41 (run jit "f");
  Tracker.remove h;
  refuses "get_function" "removed" (fun () -> run jit "g");
  refuses "add_object" "not recognized" (fun () -> add_object jit (Llvm.MemoryBuffer.of_string "text"));
  refuses "add_object" "expected a relocatable" (fun () -> with_compiled [ "-c"; "--target=wasm32" ] "int x;" add_file)

let () = test "objects: they can be dumped" @@ fun () ->
  with_temp_file ".dump" @@ fun directory ->
  refuses "create" "not a directory" (fun () -> create ~dump_objects:directory ());
  Sys.remove directory;
  Sys.mkdir directory 0o700;
  let jit = create ~dump_objects:directory () in
  add jit (constant "dumped" 1);
  ignore (lookup jit "dumped");
  let files = List.map (Filename.concat directory) (Array.to_list (Sys.readdir directory)) in
  check_contains "T dumped" (output_of (Tools.path "llvm-nm") files);
  List.iter Sys.remove files;
  Sys.rmdir directory;
  add jit (constant "homeless" 2);
  refuses "lookup" directory (fun () -> lookup jit "homeless")

let () = test "modules: constructors and destructors run once, by priority" @@ fun () ->
  let hooks = "appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 9, ptr @b, ptr null }, \
               { i32, ptr, ptr } { i32 1, ptr @a, ptr null }]" in
  let jit =
    of_ir
      (Printf.sprintf
         "declare void @a()\ndeclare void @b()\n@llvm.global_ctors = %s\n@llvm.global_dtors = %s" hooks hooks)
  in
  let log = Buffer.create 4 in
  List.iter
    (fun name -> define_closure jit name Signature.(void @-> returning void) (fun () -> Buffer.add_string log name))
    [ "a"; "b" ];
  run_constructors jit;
  run_constructors jit;
  run_destructors jit;
  check_string "abba" (Buffer.contents log)
