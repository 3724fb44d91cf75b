open Harness
open Llvm_orc
open Jit

let define ?tracker ?level ?pipeline jit text =
  add_replaceable_module ?tracker ?level ?pipeline jit (Fixture.parse text)

let () = test "replacing: compiled callers, functions and addresses all follow" @@ fun () ->
  let jit = create ~pipeline:"default<O2>" () in
  add jit (successor "outside" "f");
  define jit (constant "f" 1 ^ "define i32 @beside() { %n = call i32 @f() ret i32 %n }");
  let functions = List.map (fun name -> get_function jit name thunk) [ "f"; "beside"; "outside" ] in
  let address = lookup jit "f" and results () = List.map (fun f -> string_of_int (f ())) functions in
  check_strings [ "1"; "1"; "2" ] (results ());
  define jit (constant "f" 10);
  check_strings [ "10"; "10"; "11" ] (results ());
  check "it has one address" (lookup jit "f" = address && function_at jit address = Some "f")

let () = test "replacing: a definition that is refused leaves the old one" @@ fun () ->
  let jit = of_ir (constant "fixed" 0) in
  define jit (constant "f" 1);
  let refused why text =
    refuses "add_replaceable_module" why (fun () -> define jit text);
    check_int 1 (run jit "f")
  in
  refused {|"absent" is not defined, and "f" needs it|} (successor "f" "absent" ^ constant "extra" 0);
  refused {|"f" has the type i32 (), so it cannot be replaced by i64 ()|} "define i64 @f() { ret i64 2 }";
  refused "cc 8" "define fastcc i32 @f() { ret i32 2 }";
  refused "nonsense" {|define i32 @f() { call void asm sideeffect "nonsense", ""() ret i32 2 }|};
  refused {|duplicate definition of "fixed"|} (constant "f" 2 ^ constant "fixed" 2);
  refuses "add_replaceable_module" "cannot run" (fun () -> define ~pipeline:"nonsense" jit (constant "f" 2));
  refuses "add_module" "duplicate" (fun () -> add jit (constant "f" 2));
  refuses "lookup" "not defined" (fun () -> lookup jit "extra")

let () = test "replacing: a parameter must be passed as before" @@ fun () ->
  let jit = create () and taking attribute = Printf.sprintf "define void @f(ptr %s %%p) { ret void }" attribute in
  define jit (taking "");
  refuses "add_replaceable_module" "have other attributes" (fun () -> define jit (taking "byval(i64)"))

let () = test "replacing: a transform cannot inline a function, and its callers pass what it declares" @@ fun () ->
  let jit = create () in
  let options = Llvm_passbuilder.create_passbuilder_options () in
  set_transform jit (fun m -> Result.get_ok (Llvm_passbuilder.run_passes m "inline" (target_machine jit) options));
  let g =
    Printf.sprintf "define i32 @g(ptr byval([9 x i32]) %%p) { %%n = load i32, ptr %%p %%m = add i32 %%n, %d ret i32 %%m }"
  in
  define jit (g 1 ^ "@a = global [9 x i32] zeroinitializer define i32 @f() { %n = call i32 @g(ptr @a) ret i32 %n }");
  check_int 1 (run jit "f");
  define jit (g 2);
  check_int 2 (run jit "f")

let () = test "replacing: a function can be defined again after what it called was removed" @@ fun () ->
  let jit = create () in
  let callee = tracked jit (constant "callee" 1) in
  define jit (successor "f" "callee");
  check_int 2 (run jit "f");
  Tracker.remove callee;
  define jit (constant "f" 5);
  check_int 5 (run jit "f")

let () = test "replacing: a definition that never linked can be mended" @@ fun () ->
  let jit = create () in
  define jit (successor "f" "absent");
  define jit "declare i32 @f() define ptr @g() { ret ptr @f }";
  refuses "get_function" "not defined" (fun () -> run jit "f");
  define jit "declare ptr @g() define i32 @f() { call ptr @g() ret i32 3 }";
  check_int 3 (run jit "f")

let () = test "replacing: a running call finishes in the old code, which is then freed" @@ fun () ->
  let jit = create () in
  let loaded () = List.length (sections jit ".text") in
  define jit (successor "f" "redefine");
  add jit (successor "caller" "f");
  let during = ref 0 in
  define_closure jit "redefine" thunk (fun () ->
      for n = 100 to 102 do define jit (constant "f" n) done;
      during := loaded ();
      run jit "f");
  check_int 104 (run jit "caller");
  check_int 103 (run jit "caller");
  check_strings [ "6"; "3" ] (List.map string_of_int [ !during; loaded () ])

let () = test "replacing: old code stays for its variables, and for what the new code shares" @@ fun () ->
  let jit = create () in
  let version count step =
    Printf.sprintf
      {|@count = %s define linkonce_odr i32 @shared(i32 %%n) { %%m = mul i32 %%n, 10 ret i32 %%m }
        define i32 @f() { %%n = atomicrmw add ptr @count, i32 %d monotonic
          %%m = call i32 @shared(i32 %%n) ret i32 %%m }|}
      count step
  in
  define jit (version "global i32 1" 1);
  check_int 10 (run jit "f");
  List.iter (fun want -> define jit (version "external global i32" 5); check_int want (run jit "f")) [ 20; 70 ]

let () = test "replacing: a function goes with the tracker of its last definition" @@ fun () ->
  let jit = create () in
  let first = Tracker.create (Dylib.main jit) and second = Tracker.create (Dylib.main jit) in
  define ~tracker:first jit (constant "f" 1);
  let f = get_function jit "f" thunk in
  define ~tracker:second jit (constant "f" 2);
  Tracker.remove first;
  check_int 2 (f ());
  Tracker.remove second;
  refuses "get_function" "removed" f;
  define jit "define i64 @f(i64 %n) { ret i64 %n }";
  check_int 3 (get_function jit "f" unary 3)

let () = test "replacing: another thread optimises a function that a running loop calls" @@ fun () ->
  let jit = create ~level:None () in
  let text = "define i1 @is_optimised() { %p = alloca i32 store i32 1, ptr %p %n = load i32, ptr %p\n\
              %known = call i1 @llvm.is.constant.i32(i32 %n) ret i1 %known }" in
  define jit text;
  add jit
    {|declare i1 @is_optimised()
      define i32 @f() { br label %loop
        loop: %c = call i1 @is_optimised() br i1 %c, label %done, label %loop done: ret i32 1 }|};
  check_bool false (get_function jit "is_optimised" Signature.(void @-> returning bool) ());
  let f = get_function ~release_lock:true jit "f" thunk in
  let optimiser = in_thread (fun () -> define ~level:Aggressive ~pipeline:"default<O3>" jit text) in
  check_int 1 (f ());
  optimiser ()
