open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let globals = "@a = internal global i8 0 @b = internal global i8 0 define void @f() { ret void }"

let () = test "lists: used globals are added once" @@ fun () ->
  let m, f = load globals in
  let a = find_global "a" m in
  append_to_used [ a ] m;
  let old = find_global "llvm.used" m in
  append_to_used [ f; a ] m;
  check_raises [ "Misuse" ] (fun () -> value_name old);
  check_has "[ptr @a, ptr @f]" (find_global "llvm.used" m);
  append_to_compiler_used [ find_global "b" m ] m;
  check_has "[ptr @b]" (find_global "llvm.compiler.used" m);
  check_valid m

let () = test "lists: constructors and destructors" @@ fun () ->
  let m, f = load globals in
  append_to_constructors f;
  append_to_constructors ~priority:101 ~key:(find_global "a" m) f;
  append_to_destructors f;
  check_has "{ i32 65535, ptr @f, ptr null }, { i32, ptr, ptr } { i32 101, ptr @f, ptr @a }]"
    (find_global "llvm.global_ctors" m);
  check_has "{ i32 65535, ptr @f, ptr null }]" (find_global "llvm.global_dtors" m);
  check_valid m

let () = test "lists: refusals" @@ fun () ->
  let m, f = load globals in
  let used values () = append_to_used values m in
  check_refused m "append_to_used" "needs a name" (used [ define_global "" (int m 0) m ]);
  let other = parse ~context:(module_context m) globals in
  check_refused m "append_to_used" "another module" (used [ find_global "a" other ]);
  used [ f ] ();
  ignore (define_global "user" (find_global "llvm.used" m) m);
  check_refused m "append_to_used" "still used" (used [ f ]);
  ignore (define_global "llvm.global_ctors" (int m 0) m);
  check_refused m "append_to_constructors" "appending array" (fun () -> append_to_constructors f)
