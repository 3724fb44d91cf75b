(* Odd or invalid IR on which LLVM's utilities would crash. *)

open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let refuses fn part text edit = test (Printf.sprintf "%s: refuses what %s" fn part) @@ fun () ->
  let m, f = load text in
  let edit = edit f in
  check_refused m fn part edit

let callee = "define i32 @g(i32 %x) { ret i32 %x }"
let call = find_instruction "r"
let inline f () = ignore (inline_call (call f))

let invoking ~next =
  Printf.sprintf
    {|%s define i32 @f() personality ptr @g {
        %%r = invoke i32 @g(i32 1) to label %%%s unwind label %%pad
      next: ret i32 0
      pad: %%l = landingpad i8 cleanup ret i32 1 }|} callee next

let with_return_after_invoke f =
  ignore (build_ret (int (global_parent f) 0) (builder_at_end (value_context f) (entry_block f)))

let () =
  refuses "inline_call" "returns to its landing pad" (invoking ~next:"pad") inline;
  refuses "inline_call" "does not end its block" (invoking ~next:"next") (fun f ->
      with_return_after_invoke f;
      inline f);
  refuses "inline_call" "is in another module" (invoking ~next:"next") (fun f ->
      set_operand (call f) (num_operands (call f) - 1) (find_function "g" (parse ~context:(value_context f) callee));
      inline f);
  refuses "inline_call" "do not fit the callee" (invoking ~next:"next") (fun f ->
      set_type_checks false (value_context f);
      set_operand (call f) 0 f;
      inline f)

let funclets =
  {|declare i32 @g()
    define void @f() personality ptr @g {
    entry:
      %v = call i32 @g()
      %r = invoke i32 @g() to label %next unwind label %dispatch
    next: ret void
    dispatch:
      %p = phi i32 [ 1, %entry ]
      %switch = catchswitch within none [label %handler] unwind to caller
    handler:
      %catch = catchpad within %switch [i32 %v]
      catchret from %catch to label %next }|}

let () =
  let demote name f () = ignore (demote_to_stack (find_instruction name f)) in
  refuses "demote_to_stack" "no load can come before" funclets (demote "v");
  refuses "demote_to_stack" "no room for a load or a store" funclets (demote "p");
  refuses "demote_to_stack" "does not end its block" (invoking ~next:"next") (fun f ->
      with_return_after_invoke f;
      demote "r" f);
  refuses "split_block" "ends in a catchswitch" funclets (fun f () -> ignore (split_block (find_instruction "p" f)))

let plain = "define void @f(i32 %x) { ret void } define void @g() { call void @f(i32 1) ret void }"

let () =
  let naked = "define void @f() naked { entry: br label %next next: unreachable }" in
  let change ?return parameters f () = ignore (change_signature ?return parameters f) in
  let label f = label_type (value_context f) in
  refuses "extract_function" "is naked" naked (fun f () -> ignore (extract_function [ block "next" f ]));
  refuses "change_signature" "is naked" naked (change []);
  refuses "change_signature" "has an inalloca" "define void @f(ptr inalloca(i32) %p) { ret void }" (change [ Keep 0 ]);
  refuses "change_signature" "has a size" plain (fun f -> change [ Add (label f, Fun.id) ] f);
  refuses "change_signature" "no function returns" plain (fun f -> change ~return:(Value (label f, Fun.id)) [] f);
  refuses "change_signature" "is about to be dropped" plain (fun f ->
      let x = param f 0 in
      change ~return:(Value (type_of x, fun _ -> x)) [] f)

let () =
  let join = block "join" in
  refuses "demote_phi_to_stack" "has an entry of another type" diamond (fun f ->
      set_type_checks false (value_context f);
      set_operand (find_instruction "p" f) 0 f;
      fun () -> ignore (demote_phi_to_stack (find_instruction "p" f)));
  refuses "demote_to_stack" "a catchswitch follows" funclets (fun f ->
      let switch = find_instruction "switch" f and early = find_instruction "v" f in
      move_instruction early (Before switch);
      ignore (build_unreachable (builder_at_end (value_context f) (block "dispatch" f)));
      fun () -> ignore (demote_to_stack early));
  refuses "append_to_used" "is LLVM's own" (plain ^ "declare void @llvm.trap()") (fun f () ->
      append_to_used [ find_function "llvm.trap" (global_parent f) ] (global_parent f));
  refuses "clone_blocks" "is taken" diamond (fun f ->
      ignore (define_global "address" (block_address f (join f)) (global_parent f));
      fun () -> ignore (clone_blocks [ join f ]));
  refuses "build_ssa" "expected a type that has a size" diamond (fun f () ->
      ignore (build_ssa (void_type (value_context f)) [] [ join f ]));
  refuses "change_signature" "is not in its module" plain (fun f ->
      let caller = find_function "g" (parse ~context:(value_context f) "define void @g() { ret void }") in
      let b = builder_before (value_context f) (last (entry_block caller)) in
      set_type_checks false (value_context f);
      ignore (build_call (global_value_type f) f [| int (global_parent f) 1 |] "" b);
      fun () -> ignore (change_signature [] f))

let () = test "change_signature: refuses a call that was added while values were chosen" @@ fun () ->
  let m, f = load "define void @f() { ret void } define void @g() { call void @f() ret void }" in
  let choose call = ignore (build_call (global_value_type f) f [||] "" (builder_before (value_context f) call)); int m 1 in
  check_misuse "change_signature" "was added while" (fun () -> change_signature [ Add (type_of (int m 1), choose) ] f);
  check_valid m
