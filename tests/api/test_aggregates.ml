open Llvm
open Harness
open Fixture

(* A fixture, with a [<2 x i32> %v], a [{ i32, [2 x i8] } %s] and an [i32 %n]. *)
let start () =
  let vector c = vector_type (i32_type c) 2 and record c = struct_type c [| i32_type c; array_type (i8_type c) 2 |] in
  let t = open_function [ ("v", vector); ("s", record); ("n", i32_type) ] in
  (t, param t.f 0, param t.f 1, param t.f 2)

let () = test "vectors: lanes are read and written" @@ fun () ->
  let { b; _ }, v, s, n = start () in
  check_ir "%a = extractelement <2 x i32> %v, i32 %n" (build_extractelement v n "a" b);
  check_ir "%b = insertelement <2 x i32> %v, i32 %n, i32 %n" (build_insertelement v n n "b" b);
  check_misuse "Llvm.build_extractelement" "vector" (fun () -> build_extractelement s n "" b);
  check_misuse "Llvm.build_extractelement" "integer" (fun () -> build_extractelement v v "" b);
  check_misuse "Llvm.build_insertelement" "%s" (fun () -> build_insertelement v s n "" b);
  check_misuse "Llvm.build_insertelement" "integer" (fun () -> build_insertelement v n s "" b)

let () = test "vectors: shuffles and their masks" @@ fun () ->
  let { c; b; _ }, v, _, n = start () in
  let i32 = i32_type c in
  let shuffle = build_shufflevector v v (const_vector [| const_int i32 3; poison i32; const_int i32 0 |]) "r" b in
  check_ir "%r = shufflevector <2 x i32> %v, <2 x i32> %v, <3 x i32> <i32 3, i32 poison, i32 0>" shuffle;
  check "the mask reads back" (shuffle_mask shuffle = [| Some 3; None; Some 0 |]);
  let refused x y mask = check_misuse "Llvm.build_shufflevector" "" (fun () -> build_shufflevector x y mask "" b) in
  let zeros = const_null (type_of v) in
  refused n n zeros;
  refused v shuffle zeros;
  List.iter (refused v v)
    [ v; const_int i32 0; const_vector [| const_int i32 4 |]; const_vector [| const_int i32 (-1) |];
      const_null (vector_type (double_type c) 2); const_vector [| const_trunc (size_of i32) i32 |] ];
  check_misuse "Llvm.shuffle_mask" "shufflevector" (fun () -> shuffle_mask v)

let () = test "aggregates: members are read and written" @@ fun () ->
  let { c; b; _ }, v, s, n = start () in
  let bytes = build_extractvalue s 1 "bytes" b and updated = build_insertvalue s n 0 "updated" b in
  check_ir "%bytes = extractvalue { i32, [2 x i8] } %s, 1" bytes;
  check_ir "%updated = insertvalue { i32, [2 x i8] } %s, i32 %n, 0" updated;
  check_type "i8" (type_of (build_extractvalue bytes 1 "" b));
  [ (s, 2); (s, -1); (s, 1 lsl 32); (bytes, 2); (v, 0); (n, 0) ] |> List.iter (fun (a, index) ->
      check_misuse "Llvm.build_extractvalue" "" (fun () -> build_extractvalue a index "" b);
      check_misuse "Llvm.build_insertvalue" "" (fun () -> build_insertvalue a (undef (i8_type c)) index "" b));
  check_misuse "Llvm.build_insertvalue" "i32 %n" (fun () -> build_insertvalue s n 1 "" b)

let () = test "aggregates: the indices of a nested member" @@ fun () ->
  let f = find_function "f" (parse {|define void @f({ i8, [3 x i8] } %s, ptr %p) {
      %member = extractvalue { i8, [3 x i8] } %s, 1, 2
      %address = getelementptr i8, ptr %p, i32 1
      ret void }|}) in
  let member = find_instruction "member" f in
  check "the path is 1, 2" (indices member = [| 1; 2 |]);
  check_int 2 (num_indices member);
  check_misuse "Llvm.indices" "extractvalue" (fun () -> indices (find_instruction "address" f));
  check_misuse "Llvm.num_indices" "extractvalue" (fun () -> num_indices (param f 0))
