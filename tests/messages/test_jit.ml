open Llvm
open Harness

let jit_of m =
  let jit = Llvm_orc.create () in
  Llvm_orc.add_module jit m;
  jit

let cured cure name m = check_raises [ "Misuse"; cure ] (fun () -> Llvm_orc.lookup (jit_of m) name)

(* [@g] calls [@f], which is declared and then given a body by [define]. *)
let declared_then define =
  let m = Fixture.parse "declare void @f()  define void @g() { call void @f()  ret void }" in
  ignore (build_ret_void (builder_at_end (module_context m) (define (Fixture.find_function "f" m))));
  m

let () = test "jit: a definition that was renamed" @@ fun () ->
  let again f = entry_block (define_function "f" (global_value_type f) (global_parent f)) in
  cured {|"f" is not defined; "f.1" is defined: define_function renames|} "f" (declared_then again);
  cured {|and "g" needs it; "f.1" is defined: define_function renames|} "g" (declared_then again);
  let as_advised f = append_block (type_context (type_of f)) "entry" f in
  check "the cure works" (Llvm_orc.lookup (jit_of (declared_then as_advised)) "g" <> 0n)

let () = test "jit: an internal function" @@ fun () ->
  cured "not internal or private" "f"
    (Fixture.parse "define internal void @f() { ret void }  define void @f.cold() { ret void }")

let () = test "jit: a second definition" @@ fun () ->
  check_raises [ "duplicate definition"; "Tracker.remove" ] (fun () ->
      Llvm_orc.add_module (jit_of (Fixture.parse Scene.identity)) (Fixture.parse Scene.identity))
