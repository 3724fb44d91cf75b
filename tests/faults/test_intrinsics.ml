(* Calls of intrinsics whose arguments are unfinished or wrong. *)

open Llvm
open Harness
open Fixture

let call_by_name { m; b; _ } name result arguments =
  let ty = function_type result (Array.map type_of arguments) in
  build_call ty (declare_function name ty m) arguments "" b

let relocate ({ c; _ } as scene) token index =
  let index = const_int (i32_type c) index in
  call_by_name scene "llvm.experimental.gc.relocate.p1" (qualified_pointer_type c 1) [| token; index; index |]

let () = test "intrinsics: a relocate prints before its invoke is built" @@ fun () ->
  let { c; m; f; b; entry } as scene = open_function [] in
  let call = relocate scene (build_landingpad (token_type c) f 0 "pad" b) 0 in
  let line = "%0 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)" in
  check_ir line call;
  List.iter (check_contains line)
    [ string_of_llvalue (value_of_block entry); string_of_llvalue f; string_of_llmodule m ];
  check_misuse "Llvm.params" line (fun () -> params call);
  ignore (build_ret_void b);
  check_contains line (Option.get (Llvm_analysis.verify_module m));
  check_bool false (Llvm_analysis.verify_function f);
  remove_block entry;
  check_contains "until this is finished" (Option.get (Llvm_analysis.verify_module m));
  check_int (lookup_intrinsic_id "llvm.experimental.gc.relocate") (intrinsic_id (called_value call))

let () = test "intrinsics: a relocate has LLVM's comment while its indices are in range" @@ fun () ->
  let m = parse {|
    declare void @g()
    define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "statepoint-example" {
      %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
        i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p)]
      %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
      ret ptr addrspace(1) %r
    }|}
  in
  let call = find_instruction "r" (find_function "f" m) in
  check_valid m;
  check_contains "; (%p, %p)" (string_of_llvalue call);
  set_operand call 2 (const_int (i32_type (module_context m)) 1_000_000);
  check_contains "i32 0, i32 1000000)\n" (string_of_llmodule m)

let () = test "intrinsics: a copy is volatile only if it has a constant flag that says so" @@ fun () ->
  let is_volatile_with flag =
    let { c; f; _ } as scene = open_function [ "p", pointer_type; "flag", i1_type ] in
    let ending_in flag = [| param f 0; param f 0; const_int (i64_type c) 1; flag |] in
    let arguments = Option.fold (flag c f) ~none:[||] ~some:ending_in in
    is_volatile (call_by_name scene "llvm.memcpy.p0.p0.i64" (void_type c) arguments)
  in
  check_bool false (is_volatile_with (fun _ _ -> None));
  check_bool false (is_volatile_with (fun _ f -> Some (param f 1)));
  check_bool true (is_volatile_with (fun c _ -> Some (const_int (i1_type c) 1)))
