(* Terminators, calls and exceptions, and the functions that edit what was built. *)

open Llvm
open Scene

let returns () =
  within "nothing" [] (fun _ -> show (build_ret_void b));
  within "never" [] (fun _ -> show (build_unreachable b));
  within "one" ~returns:i32 [ i32 ] (fun p -> show (build_ret p.(0) b));
  within "two" ~returns:pair [ i32; f64 ] (fun p -> show (build_aggregate_ret p b));
  within "folded" ~returns:pair [] (fun _ -> show (build_aggregate_ret [| int 1; const_float f64 2. |] b))

let branches () =
  within "branches" [ i1; i32; ptr ] @@ fun p ->
  let entry = insertion_block b and left = block "left" and right = block "right" and join = block "join" in
  let branch = build_cond_br (const_int i1 1) left left b in
  set_condition branch p.(0);
  set_successor branch 1 right;
  position_at_end left b;
  let switch = build_switch p.(1) join 1 b in
  List.iter (fun n -> add_case switch (int n) right) [ 1; -2; 3 ];
  position_at_end right b;
  List.iter (add_destination (build_indirect_br p.(2) 0 b)) [ left; join ];
  position_at_end join b;
  add_incoming (int 3, entry) (build_phi [ (p.(1), left); (int 2, right) ] "merged" b);
  show (build_empty_phi pair "empty" b);
  show (build_br join b);
  show (block_address (block_parent join) join)

let calls () =
  let variadic = var_arg_function_type i32 [| ptr |] and procedure = function_type void [||] in
  let callee = declare_function "variadic" variadic m in
  within "calls" [ ptr; f64 ] @@ fun p ->
  show (build_call procedure p.(0) [||] "" b);
  show (build_call procedure (const_inline_asm procedure "nop" "" true true) [||] "" b);
  show (build_va_arg p.(0) f64 "next" b);
  let call = build_call variadic callee p "result" b in
  set_tail_call true call;
  set_instruction_call_conv CallConv.cold call;
  add_call_site_attr call (create_enum_attr c "align" 8L) (AttrIndex.Param 0);
  add_call_site_attr call (create_string_attr c "key" "value") AttrIndex.Function;
  set_metadata call (mdkind_id c "note") (mdnode c [| mdstring c "text"; int 1 |]);
  insert_into_builder (instr_clone call) "copy" b;
  set_volatile true (build_load i8 p.(0) "byte" b);
  let normal = block "normal" and unwind = block "unwind" in
  show (build_invoke variadic callee p normal unwind "tried" b);
  position_at_end unwind b;
  let pad = build_landingpad (struct_type c [| ptr; i32 |]) callee 1 "pad" b in
  set_cleanup pad true;
  List.iter (add_clause pad) [ global; const_array ptr [| global |] ];
  show (build_resume pad b)

let emit () =
  returns ();
  branches ();
  calls ()
