(* What AArch64 machines differ in: the size of a page, and the bits of an address. *)

open Llvm
open Harness
open Fixture

let from_libc name signature = Llvm_orc.(get_function (create ()) name signature)

let () = test "addresses: they use all 48 bits, so a handle is a negative number" @@ fun () ->
  let allocated = from_libc "malloc" Llvm_orc.Signature.(int @-> returning pointer) 16 in
  check_equal Nativeint.to_string 1n (Nativeint.shift_right_logical allocated 47);
  let { c; f; b; _ } = open_function [ "x", i32_type ] in
  let sum = build_add (param f 0) (param f 0) "sum" b in
  check "the handle has its top bit" ((Obj.magic sum : int) < 0);
  check "its use leads back to it" (user (Option.get (use_begin (param f 0))) = sum);
  dispose_context c;
  check_misuse "Llvm.value_name" "disposed" (fun () -> value_name sum)

let () = test "tags: an address with a tag in its top byte is refused" @@ fun () ->
  (* One tag in sixteen is zero. *)
  check_misuse "Llvm.create_context" "memory tagging" (fun () -> List.init 20 (fun _ -> create_context ()))

let () = test "pages: they have the size that was asked for, as qemu before version 9 can do" @@ fun () ->
  let size = from_libc "getpagesize" Llvm_orc.Signature.(void @-> returning i32) () in
  check_string (Sys.getenv "QEMU_PAGESIZE") (string_of_int size)

let () = test "pages: the large stack holds 100,000 levels, and the table a handle for each" @@ fun () ->
  let deepen (ty, shallower) _ = (array_type ty 1, ty :: shallower) in
  let deep, others = List.fold_left deepen (i8_type (create_context ()), []) (List.init 100_000 Fun.id) in
  check_int 600_002 (String.length (string_of_lltype deep));
  check_int 99_999 (List.length (List.filter (fun ty -> classify_type ty = Array) others))

let () = run "emulated"
