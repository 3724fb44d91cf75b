open Llvm
open Harness
open Fixture

let lanes element c = vector_type (element c) 4

(* [operands ty]: a fixture, and its parameters [%x] and [%y] of that type. *)
let operands ty =
  let t = open_function [ ("x", ty); ("y", ty) ] in
  (t, param t.f 0, param t.f 1)

let integer_operators =
  [ ("add", "add", build_add); ("nsw_add", "add nsw", build_nsw_add); ("nuw_add", "add nuw", build_nuw_add);
    ("sub", "sub", build_sub); ("nsw_sub", "sub nsw", build_nsw_sub); ("nuw_sub", "sub nuw", build_nuw_sub);
    ("mul", "mul", build_mul); ("nsw_mul", "mul nsw", build_nsw_mul); ("nuw_mul", "mul nuw", build_nuw_mul);
    ("udiv", "udiv", build_udiv); ("exact_udiv", "udiv exact", build_exact_udiv); ("sdiv", "sdiv", build_sdiv);
    ("exact_sdiv", "sdiv exact", build_exact_sdiv); ("urem", "urem", build_urem); ("srem", "srem", build_srem);
    ("shl", "shl", build_shl); ("lshr", "lshr", build_lshr); ("ashr", "ashr", build_ashr); ("and", "and", build_and);
    ("or", "or", build_or); ("xor", "xor", build_xor); ("binop", "ashr", build_binop Opcode.AShr) ]

let float_operators =
  [ ("fadd", "fadd", build_fadd); ("fsub", "fsub", build_fsub); ("fmul", "fmul", build_fmul);
    ("fdiv", "fdiv", build_fdiv); ("frem", "frem", build_frem); ("binop", "frem", build_binop Opcode.FRem) ]

let check_operator ty ~wrong ~expected (name, ir, build) =
  let t, x, y = operands ty in
  check_ir (Printf.sprintf "%%r = %s %s %%x, %%y" ir (string_of_lltype (ty t.c))) (build x y "r" t.b);
  let other = param (declare_function "g" (function_type (void_type t.c) [| wrong t.c |]) t.m) 0 in
  let name = "Llvm.build_" ^ name in
  check_misuse name "differ in type" (fun () -> build x other "r" t.b);
  check_misuse name expected (fun () -> build other other "r" t.b);
  check_int 1 (List.length (instructions t.f))

let () = test "arithmetic: integer operators take integers and their vectors, and nothing else" @@ fun () ->
  List.iter (check_operator i32_type ~wrong:double_type ~expected:"integer") integer_operators;
  List.iter (check_operator (lanes i8_type) ~wrong:pointer_type ~expected:"integer") integer_operators

let () = test "arithmetic: float operators take floats and their vectors, and nothing else" @@ fun () ->
  List.iter (check_operator double_type ~wrong:i64_type ~expected:"floating-point") float_operators;
  List.iter (check_operator (lanes float_type) ~wrong:(lanes i32_type) ~expected:"floating-point") float_operators

let () = test "arithmetic: a refusal shows both operands" @@ fun () ->
  let { f; b; _ } = open_function [ ("n", i32_type); ("x", double_type) ] in
  check_misuse "Llvm.build_add" "the operands differ in type: i32 %n, double %x" (fun () ->
      build_add (param f 0) (param f 1) "" b)

let () = test "arithmetic: with type checks off, ill-typed IR is built and repaired" @@ fun () ->
  let { c; m; b; _ }, x, y = operands i32_type in
  set_type_checks false c;
  let sum = build_add x (undef (double_type c)) "sum" b in
  set_operand sum 1 y;
  ignore (build_ret_void b);
  check_valid m

let () = test "arithmetic: build_binop takes only a binary opcode" @@ fun () ->
  let { b; _ }, x, y = operands i32_type in
  Opcode.[ Ret; FNeg; ICmp; Invalid; Invalid2 ] |> List.iter @@ fun op ->
  check_misuse "Llvm.build_binop" "" (fun () -> build_binop op x y "" b)

let () = test "arithmetic: negations and freeze" @@ fun () ->
  let { f; b; entry; _ } = open_function [ ("n", i32_type); ("x", double_type) ] in
  let n = param f 0 and x = param f 1 in
  check_ir "%a = sub i32 0, %n" (build_neg n "a" b);
  check_ir "%b = sub nsw i32 0, %n" (build_nsw_neg n "b" b);
  check_ir "%c = sub nuw i32 0, %n" (build_nuw_neg n "c" b);
  check_ir "%d = xor i32 %n, -1" (build_not n "d" b);
  check_ir "%e = fneg double %x" (build_fneg x "e" b);
  check_ir "%f = freeze double %x" (build_freeze x "f" b);
  [ ("neg", build_neg); ("nsw_neg", build_nsw_neg); ("nuw_neg", build_nuw_neg); ("not", build_not) ]
  |> List.iter (fun (name, build) -> check_misuse ("Llvm.build_" ^ name) "integer" (fun () -> build x "" b));
  check_misuse "Llvm.build_fneg" "floating-point" (fun () -> build_fneg n "" b);
  check_misuse "Llvm.build_freeze" "label" (fun () -> build_freeze (value_of_block entry) "" b)

let () = test "arithmetic: constants fold, even with no position" @@ fun () ->
  let c = create_context () in
  let int = const_int (i32_type c) in
  check_ir "i32 42" (build_mul (int 6) (int 7) "r" (builder c));
  check_ir "i32 poison" (build_sdiv (int 6) (int 0) "r" (builder c));
  check_ir "i32 0" (build_nuw_neg (int 0) "r" (builder c))

let () = test "arithmetic: names are made unique, and may not hold a NUL" @@ fun () ->
  let { b; _ }, x, y = operands i32_type in
  check_strings [ "r"; "r1"; "" ] (List.map (fun name -> value_name (build_add x y name b)) [ "r"; "r"; "" ]);
  check_misuse "Llvm.build_add" "NUL" (fun () -> build_add x y "a\000b" b)

let () = test "arithmetic: operands and builder share a context" @@ fun () ->
  let { b; _ }, x, _ = operands i32_type in
  let foreign = const_int (i32_type (create_context ())) 1 in
  check_misuse "Llvm.build_add" "context" (fun () -> build_add x foreign "" b);
  check_misuse "Llvm.build_add" "context" (fun () -> build_add foreign foreign "" b)

let () = test "comparisons: every integer predicate is built and read back" @@ fun () ->
  let { b; _ }, x, y = operands pointer_type in
  Icmp.[ (Eq, "eq"); (Ne, "ne"); (Ugt, "ugt"); (Uge, "uge"); (Ult, "ult"); (Ule, "ule"); (Sgt, "sgt"); (Sge, "sge");
         (Slt, "slt"); (Sle, "sle") ]
  |> List.iter @@ fun (predicate, ir) ->
  let i = build_icmp predicate x y ir b in
  check_ir (Printf.sprintf "%%%s = icmp %s ptr %%x, %%y" ir ir) i;
  check ir (icmp_predicate i = Some predicate && fcmp_predicate i = None)

let () = test "comparisons: every float predicate is built and read back" @@ fun () ->
  let { b; _ }, x, y = operands float_type in
  Fcmp.[ (False, "false"); (Oeq, "oeq"); (Ogt, "ogt"); (Oge, "oge"); (Olt, "olt"); (Ole, "ole"); (One, "one");
         (Ord, "ord"); (Uno, "uno"); (Ueq, "ueq"); (Ugt, "ugt"); (Uge, "uge"); (Ult, "ult"); (Ule, "ule");
         (Une, "une"); (True, "true") ]
  |> List.iter @@ fun (predicate, ir) ->
  let i = build_fcmp predicate x y ir b in
  check_ir (Printf.sprintf "%%%s = fcmp %s float %%x, %%y" ir ir) i;
  check ir (fcmp_predicate i = Some predicate && icmp_predicate i = None && fcmp_predicate x = None)

let () = test "comparisons: null tests, and operands that cannot be compared" @@ fun () ->
  let { f; b; _ } = open_function [ ("p", pointer_type); ("v", lanes i8_type); ("x", double_type) ] in
  let p = param f 0 and v = param f 1 and x = param f 2 in
  check_ir "%a = icmp eq ptr %p, null" (build_is_null p "a" b);
  check_ir "%b = icmp ne <4 x i8> %v, zeroinitializer" (build_is_not_null v "b" b);
  check_misuse "Llvm.build_is_null" "double %x" (fun () -> build_is_null x "" b);
  check_misuse "Llvm.build_is_not_null" "double %x" (fun () -> build_is_not_null x "" b);
  check_misuse "Llvm.build_icmp" "double %x" (fun () -> build_icmp Icmp.Eq x x "" b);
  check_misuse "Llvm.build_icmp" "differ in type" (fun () -> build_icmp Icmp.Eq p v "" b);
  check_misuse "Llvm.build_fcmp" "floating-point" (fun () -> build_fcmp Fcmp.Oeq p p "" b)
