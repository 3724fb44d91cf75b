(* Mistakes that few programs make. *)

open Llvm
open Harness
open Fixture

let () = test "refusals: metadata cannot hold every value" @@ fun () ->
  let m = parse "@g = global i8 0  !named = !{!0}  !0 = !{ptr @g}" in
  let assembly = const_inline_asm (function_type (void_type (module_context m)) [||]) "" "" true false in
  check_misuse "replace_all_uses_with" "metadata uses" (fun () -> replace_all_uses_with (find_global "g" m) assembly)

let () = test "refusals: a constant that would be spelt out in full" @@ fun () ->
  let c = create_context () in
  let huge = const_null (array_type (i8_type c) (1 lsl 30)) in
  let f = define_function "f" (function_type (void_type c) [||]) (create_module c "m") in
  check_misuse "build_insertvalue" "can spell out" (fun () ->
      build_insertvalue huge (const_int (i8_type c) 1) 0 "" (builder_at_end c (entry_block f)))

let () = test "refusals: a block has no zero, and an instruction with no value cannot be stored" @@ fun () ->
  let { f; entry; b; _ } = open_function [ "p", pointer_type ] in
  let label = value_of_block entry in
  check_misuse "build_is_null" "got label %entry" (fun () -> build_is_null label "" b);
  check_misuse "build_store" "expected a value that has a size" (fun () -> build_store (build_ret_void b) (param f 0) b)

let () = test "refusals: an empty path, and an empty name for a comdat" @@ fun () ->
  let { c; f; _ } = open_function [] in
  let one = const_int (i8_type c) 1 in
  check_misuse "const_insertvalue" "at least one index" (fun () -> const_insertvalue (const_struct c [| one |]) one [||]);
  check_misuse "set_global_comdat" "cannot be empty" (fun () -> set_global_comdat (Some "") f)

let () = test "refusals: a target's type without the parameters that its layout needs" @@ fun () ->
  check_misuse "target_ext_type" "takes three integers" (fun () -> target_ext_type (create_context ()) "spirv.Type" [||] [||])

(* An array of floats needs no filling, and its length is refused before its elements are read. *)
let () = slow_test "refusals: more elements than a value has room for operands" @@ fun () ->
  let elements : llvalue array = Obj.magic (Array.create_float (1 lsl 28)) in
  check_misuse "const_struct" "is past the limit" (fun () -> const_struct (create_context ()) elements)
