(* Parsing that must succeed, and the samples. *)

open Llvm_ast
open Harness

let succeed parse text =
  match parse text with
  | Ok tree -> tree
  | Error error -> fail "%s, in:\n%s" (Parse.message error) (String.sub text 0 (min 2000 (String.length text)))

let parse = succeed Parse.module_
let check_tree = check_equal Print.module_

let files_in folder =
  match List.sort compare (Array.to_list (Sys.readdir folder)) with
  | [] -> fail "%s is empty" folder
  | names -> List.map (Filename.concat folder) names

let only_item text = match (parse text).items with [ item ] -> item | _ -> fail "expected one item"
let only_function text = match only_item text with Func f -> f | _ -> fail "expected a function"
