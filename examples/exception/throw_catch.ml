(* Throws an int and catches it, as this C++ does:

     int halve(int n) { if (n & 1) throw n; return n / 2; }
     int attempt(int n) { try { return halve(n); } catch (int odd) { return -odd; } }

   The C++ runtime is already in the process, since LLVM uses it. *)

open Llvm

let context = create_context ()
let m = create_module context "exceptions"
let i32 = i32_type context
let i64 = i64_type context
let ptr = pointer_type context
let void = void_type context
let int_to_int = function_type i32 [| i32 |]
let type_info_of_int = declare_global ptr "_ZTIi" m

let call name result arguments b =
  let ty = function_type result (Array.map type_of arguments) in
  build_call ty (declare_function name ty m) arguments "" b

let halve =
  let f = define_function "halve" int_to_int m in
  let n = param f 0 and b = builder_at_end context (entry_block f) in
  let odd = append_block context "odd" f and even = append_block context "even" f in
  ignore (build_cond_br (build_trunc n (i1_type context) "is_odd" b) odd even b);
  position_at_end odd b;
  let thrown = call "__cxa_allocate_exception" ptr [| const_int i64 4 |] b in
  ignore (build_store n thrown b);
  ignore (call "__cxa_throw" void [| thrown; type_info_of_int; const_null ptr |] b);
  ignore (build_unreachable b);
  position_at_end even b;
  ignore (build_ret (build_sdiv n (const_int i32 2) "half" b) b);
  f

let () =
  let f = define_function "attempt" int_to_int m in
  let b = builder_at_end context (entry_block f) in
  let returned = append_block context "returned" f and caught = append_block context "caught" f in
  let half = build_invoke int_to_int halve [| param f 0 |] returned caught "half" b in
  position_at_end returned b;
  ignore (build_ret half b);
  position_at_end caught b;
  let personality = declare_function "__gxx_personality_v0" (var_arg_function_type i32 [||]) m in
  let pad = build_landingpad (struct_type context [| ptr; i32 |]) personality 1 "pad" b in
  add_clause pad type_info_of_int;
  let thrown = call "__cxa_begin_catch" ptr [| build_extractvalue pad 0 "exception" b |] b in
  let odd = build_load i32 thrown "odd" b in
  ignore (call "__cxa_end_catch" void [||] b);
  ignore (build_ret (build_neg odd "negated" b) b)

let () =
  let jit = Llvm_orc.create ~pipeline:"default<O2>" () in
  Llvm_orc.add_module jit m;
  let attempt = Llvm_orc.get_function jit "attempt" Llvm_orc.Signature.(i32 @-> returning i32) in
  List.iter (fun n -> Printf.printf "attempt %d = %d\n" n (attempt n)) [ 10; 7 ]
