open Harness
open Llvm_ast_llvm

let to_module tree = to_llmodule (Llvm.create_context ()) tree
let to_tree m = Trees.succeed (fun _ -> of_llmodule m) (Llvm.string_of_llmodule m)

let () = test "bridge: a module comes back from its tree" @@ fun () ->
  [ "globals"; "functions"; "instructions"; "metadata"; "older" ] |> List.iter @@ fun sample ->
  let m = to_module (Trees.parse (Sample.read ("../samples/" ^ sample ^ ".ll"))) in
  Fixture.check_valid m;
  (* Older parsers of LLVM drop unused declarations of debug intrinsics, and swap a property's getter and setter. *)
  let round_trip tree = to_tree (to_module tree) in
  let on_older = Version.either 22 Fun.id round_trip in
  let tree = on_older (to_tree m) in
  Trees.check_tree tree (round_trip (on_older tree))

let () = test "bridge: a tree comes back from its module" @@ fun () ->
  let tree = Trees.parse {|source_filename = "a.c" define i8 @f(i8 %x) { entry: %y = add nuw i8 %x, 1 ret i8 %y }|} in
  let m = to_module tree in
  Fixture.(check_ir "%y = add nuw i8 %x, 1" (find_instruction "y" (find_function "f" m)));
  Trees.check_tree tree (to_tree m)

let () = test "bridge: LLVM refuses an undefined name" @@ fun () ->
  check_raises [ "Llvm_irreader.Error"; "undefined value '@h'" ] (fun () -> to_module (Trees.parse "@g = global ptr @h"))

let () = test "bridge: an unfinished module has no tree" @@ fun () ->
  match of_llmodule (Fixture.open_function []).m with
  | Ok _ -> fail "a block with no terminator was accepted"
  | Error error -> check_string "an instruction" error.expected

let () = test "bridge: the example runs on the JIT" @@ fun () ->
  check_string "20! = 2432902008176640000\n" (output_of "../../../examples/ast_jit/ast_jit.exe" [])
