(* The switch that lets ill-typed IR through, and the messages that name it. *)

open Llvm
open Harness
open Fixture

let switch = "LLVM_OCAML_TYPE_CHECKS=off"
let union c = let ty = named_struct_type c "union" in struct_set_body ty [| i64_type c |] false; ty
let text value = String.trim (string_of_llvalue value)

(* Each ill-typed call, with the text of what it makes. *)
let lifted =
  [ "%union { double 1.000000e+00 }",
    (fun t -> text (const_named_struct (union t.c) [| const_float (double_type t.c) 1. |]));
    "[2 x void]", (fun t -> string_of_lltype (array_type (void_type t.c) 2));
    "{ void }", (fun t -> string_of_lltype (struct_type t.c [| void_type t.c |]));
    "void (void)", (fun t -> string_of_lltype (function_type (void_type t.c) [| void_type t.c |]));
    "[1 x i32] [" ^ Version.either 22 "ptr" "i32" ^ " @f]", (fun t -> text (const_array (i32_type t.c) [| t.f |]));
    "i32 null", (fun t -> text (const_pointer_null (i32_type t.c)));
    "@g = external global void", (fun t -> text (declare_global (void_type t.c) "g" t.m));
    "%r = add double %d, %d", (fun t -> text (build_add (param t.f 0) (param t.f 0) "r" t.b));
    "i8, ptr %p, i32 0, i32 0", (fun t -> text (build_struct_gep (i8_type t.c) (param t.f 1) 0 "r" t.b)) ]

let start () = open_function [ "d", double_type; "p", pointer_type ]

let () = test "type checks: a refusal that the switch lifts names it" @@ fun () ->
  List.iter (fun (_, call) -> check_raises [ "Misuse"; switch ] (fun () -> call (start ()))) lifted

let () = test "type checks: the variable turns them off in every new context" @@ fun () ->
  Unix.putenv "LLVM_OCAML_TYPE_CHECKS" "off";
  Fun.protect ~finally:(fun () -> Unix.putenv "LLVM_OCAML_TYPE_CHECKS" "") @@ fun () ->
  List.iter (fun (want, call) -> check_contains want (call (start ()))) lifted;
  let t = start () in
  check_bool false (type_checks t.c);
  set_type_checks true t.c;
  check_raises [ switch ] (fun () -> array_type (void_type t.c) 2)

let () = test "type checks: what reads bad memory is refused with or without them, and names no switch" @@ fun () ->
  [ true; false ] |> List.iter @@ fun enabled ->
  let { c; f; b; _ } = start () in
  let one = const_int (i32_type c) 1 in
  set_type_checks enabled c;
  [ (fun () -> const_null (void_type c)); (fun () -> build_fadd one one "" b);
    (fun () -> build_not (param f 1) "" b); (fun () -> build_extractelement (param f 0) one "" b);
    (fun () -> build_sitofp one (pointer_type c) "" b); (fun () -> const_gep (i8_type c) f [| one; one |]) ]
  |> List.iter @@ fun call ->
  match call () with
  | value -> fail "it made %s" (text value)
  | exception Misuse { message; _ } -> check (message ^ " names no switch") (not (contains message switch))

let () = test "messages: an unnamed global has its number inside a constant" @@ fun () ->
  let c = create_context () in
  let m = create_module c "m" in
  let inside = const_struct c [| const_ptrtoint (define_global "" (const_null (i8_type c)) m) (i64_type c) |] in
  check_misuse "Llvm.params" "ptr @0" (fun () -> params inside);
  check_misuse "Llvm.global_set_metadata" "ptr @0" (fun () ->
      global_set_metadata (declare_global (i8_type c) "g" m) (mdkind_id c "dbg")
        (value_as_metadata (mdnode c [| inside |])))
