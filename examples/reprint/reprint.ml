(* Parses a .ll file and prints it again, without LLVM. *)

open Llvm_ast

let fail message =
  prerr_endline message;
  exit 1

let reprint path =
  match Parse.file path with
  | Ok tree -> print_string (Print.module_ tree)
  | Error error -> fail (path ^ ":" ^ Parse.message error)
  | exception Sys_error reason -> fail ("reprint: " ^ reason)

let () =
  match Sys.argv with
  | [| _; path |] -> reprint path
  | _ -> fail "usage: reprint FILE.ll"
