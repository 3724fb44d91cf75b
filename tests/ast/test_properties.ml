open Llvm_ast
open Harness
open Trees

let () = test "properties: parsing a printed tree gives the tree back" @@ fun () ->
  for seed = 1 to 2000 do
    let tree = Random_tree.module_ seed in
    check_tree tree (parse (Print.module_ tree))
  done

let () = test "properties: each sample survives printing" @@ fun () ->
  let survives path =
    let tree = succeed Parse.file path in
    check_tree tree (parse (Print.module_ tree))
  in
  List.iter survives (files_in "samples")

let mutate text =
  let length = String.length text in
  let slice start count = String.sub text start (min count (length - start)) in
  let at = Random.int length in
  let inserted =
    Random_tree.pick
      [ ""; String.make 1 (Char.chr (Random.int 256)); slice (Random.int length) (Random.int 20);
        "99999999999999999999999"; "-"; "\""; "/*"; "0x"; "(" ]
  in
  slice 0 at ^ inserted ^ if Random.int 20 = 0 then "" else slice (min length (at + Random.int 8)) length

let () = test "properties: mutated text gives a tree or a located error" @@ fun () ->
  let trees = ref 0 and errors = ref 0 in
  let judge text =
    match Parse.module_ text with
    | Ok tree -> incr trees; check_tree tree (parse (Print.module_ tree))
    | Error error ->
      incr errors;
      let lines = List.concat_map (String.split_on_char '\r') (String.split_on_char '\n' text) in
      check "the line exists" (error.line >= 1 && error.line <= List.length lines);
      check "the column exists" (error.column >= 1 && List.exists (fun l -> error.column <= String.length l + 1) lines);
      check "it says what was expected" (error.expected <> "" && error.found <> "")
  in
  Random.init 1;
  List.iter (fun text -> for _ = 1 to 300 do judge (mutate text) done) (List.map read_file (files_in "samples"));
  for seed = 1 to 1000 do judge (mutate (Print.module_ (Random_tree.module_ seed))) done;
  check "both outcomes occur" (!trees > 50 && !errors > 50)

let () = test "properties: long lists need no stack" @@ fun () ->
  let count = 300_000 in
  let text =
    Printf.sprintf "@a = global [0 x i8] [i8 0%s]\ndefine void @f() {\n%s%s}\n%s" (repeat count ", i8 1")
      (repeat count "fence acquire\n") (repeat count "unreachable\n") (repeat count "!0 = !{}\n")
  in
  let tree = parse text in
  check_int (count + 2) (List.length tree.items);
  check "map keeps it" (Traverse.(map identity) tree = tree);
  check_int count (List.length (Traverse.number (List.hd (Traverse.functions tree))).blocks);
  check "printing keeps it" (parse (Print.module_ tree) = tree)
