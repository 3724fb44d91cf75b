open Llvm
open Harness
open Fixture

let () = test "formats: IR is indented as one box" @@ fun () ->
  let m = parse "define void @f() { start: ret void }" in
  let f = find_function "f" m in
  check_string "f = define void @f() {\n    start:\n      ret void\n    }" (Format.asprintf "f = %a" pp_llvalue f);
  check_string "start:\n  ret void" (Format.asprintf "%a" pp_llbasicblock (entry_block f));
  check_string "ptr" (Format.asprintf "%a" pp_lltype (type_of f));
  check_string (String.trim (string_of_llmodule m)) (Format.asprintf "%a" pp_llmodule m)

let () = test "formats: a dead handle prints why" @@ fun () ->
  let { m; f; _ } = open_function [] in
  dispose_module m;
  check_contains "<this value was deleted" (Format.asprintf "%a" pp_llvalue f)
