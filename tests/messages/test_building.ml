open Llvm
open Harness
open Scene

let cured name cure mistake =
  test ("building: " ^ name) @@ fun () -> check_raises [ "Misuse"; cure ] (fun () -> mistake (fresh ()))

let slot s = build_alloca s.i32 "slot" s.b

(* Calls a declared function whose one parameter has the type [taken]. *)
let call ?(name = "") s taken arguments =
  let ty = function_type (void_type s.c) [| taken |] in
  build_call ty (declare_function "g" ty s.m) arguments name s.b

let () =
  cured "the cure comes before the switch"
    "i32 %n, double %x; convert the integer with build_sitofp; LLVM_OCAML_TYPE_CHECKS=off" (fun s ->
        build_add s.n s.x "" s.b);
  cured "integers of two widths" "narrower one with build_sext" (fun s -> build_add s.n s.wide "" s.b);
  cured "floats of two widths" "narrower one with build_fpext" (fun s -> build_fadd s.x s.single "" s.b);
  cured "fadd of integers" "such as build_add" (fun s -> build_fadd s.n s.n "" s.b);
  cured "icmp of floats" "build_fcmp" (fun s -> build_icmp Icmp.Eq s.x s.x "" s.b);
  cured "a slot as one operand" "read its value with build_load" (fun s -> build_add s.n (slot s) "" s.b);
  cured "a slot as both operands" "read its value with build_load" (fun s -> build_add (slot s) (slot s) "" s.b);
  cured "adding to a pointer" "build_gep" (fun s -> build_add s.p s.n "" s.b);
  cured "zero for null" "const_null" (fun s -> build_icmp Icmp.Eq s.p (const_int s.i32 0) "" s.b)

let () =
  let branch condition s = build_cond_br (condition s) s.entry s.entry s.b in
  cured "an integer as a condition" "with zero first, with build_icmp" (branch (fun s -> s.n));
  cured "a float as a condition" "with zero first, with build_fcmp" (branch (fun s -> s.x));
  cured "a pointer as a condition" "build_is_not_null" (branch (fun s -> s.p));
  cured "a slot as a condition" "build_load" (branch slot);
  cured "a phi of two types" "build_fptosi" (fun s -> add_incoming (s.x, s.entry) (build_empty_phi s.i32 "" s.b));
  cured "a bitcast to convert" "convert it with build_sitofp" (fun s -> build_bitcast s.n (type_of s.x) "" s.b);
  cured "a zext to narrow" "narrow it with build_trunc" (fun s -> build_zext s.wide s.i32 "" s.b)

let () =
  cured "a store's operands swapped" "the value comes first" (fun s -> build_store s.p s.n s.b);
  cured "a store to a parameter" "needs a slot from build_alloca" (fun s -> build_store s.n s.n s.b);
  cured "a load of a parameter" "needs no load" (fun s -> build_load s.i32 s.n "" s.b);
  cured "a field of ptr" "give build_struct_gep the struct's type" (fun s ->
      build_struct_gep (type_of s.p) s.p 1 "" s.b);
  cured "an index too many" "the first index steps over" (fun s -> build_gep s.i32 s.p [| s.n; s.n |] "" s.b);
  cured "the element of ptr" "keep that type, or use llvm.classic" (fun s -> element_type (type_of s.p));
  cured "a computed initializer" "such as build_store" (fun s -> define_global "g" s.n s.m)

let () =
  cured "a name for no result" {|pass "" as the name|} (fun s -> call ~name:"result" s s.i32 [| s.n |]);
  cured "printf with fixed parameters" "var_arg_function_type" (fun s -> call s (type_of s.p) [| s.p; s.n |]);
  cured "a string that has no address" "build_global_stringptr" (fun s ->
      call s (type_of s.p) [| const_stringz s.c "hi" |]);
  cured "a narrow argument" "widen it with build_sext" (fun s -> call s (type_of s.wide) [| s.n |]);
  cured "a float for a double" "build_fpcast" (fun s -> call s (type_of s.x) [| s.single |]);
  cured "type_of a function" "global_value_type" (fun s -> return_type (type_of s.f));
  cured "a result type for a function type" "make one with function_type" (fun s -> declare_function "g" s.i32 s.m);
  cured "a void parameter" "takes the empty array" (fun s -> function_type s.i32 [| void_type s.c |])

let () =
  cured "the entry of a declaration" "give it one with append_block" (fun s ->
      entry_block (declare_function "g" (function_type s.i32 [||]) s.m));
  cured "a builder with no position" "position_at_end" (fun s -> build_alloca s.i32 "" (builder s.c));
  cured "deleting during a loop" "delete them after the loop" (fun s ->
      ignore (slot s);
      iter_instrs delete_instruction s.entry);
  test "building: text read as bitcode" @@ fun () ->
  check_raises [ "Llvm_bitreader.Error"; "Llvm_irreader.parse_ir" ] (fun () ->
      Llvm_bitreader.parse_bitcode (create_context ()) (MemoryBuffer.of_string identity))
