(* The checks refuse what they should. *)

open Harness

let follow text = Reader.in_empty_folder (fun () -> Reader.follow_page (Page.parse "page.md" text))

let check_fails reason f = match f () with () -> fail "it passed" | exception Failed why -> check_contains reason why
let refuses name text reason = test ("refuses " ^ name) (fun () -> check_fails reason (fun () -> follow text))

let register () =
  refuses "a block of no kind" "Prose.\n```c\nint x;\n```\n" "page.md:3: nothing checks";
  refuses "output with no program" "```text\n42\n```\n" "nothing checks";
  refuses "a wrong output" "```console\n$ echo one\none\n$ echo two\nthree\n```\n" "but the output is\ntwo";
  refuses "a wrong output after dots" "```console\n$ seq 3\n...\n2\n```\n" "but the output is";
  refuses "a failing command" "```console\n$ exit 3\n```\n" "status 3";
  refuses "a stale excerpt" "```rust from=build.rs\nfn no_such_function()\n```\n" "not in build.rs";
  refuses "a recipe with a stale path" "```sh\ndune exec examples/none.exe\n```\n" "no examples/none.ml";
  test "refuses a stale picture" (fun () ->
      Reader.in_empty_folder @@ fun () ->
      write_file "gcd.dot" "digraph {}";
      check_fails "out of date" (fun () -> Pictures.check_page (Page.parse "docs/tutorial/page.md" "![](gcd.svg)")));
  test "refuses broken links" (fun () ->
      let page = Page.parse "a.md" "# A `b`, c\n[](#a-b-c) [](#b) [](LICENSE) [](none) [](README.md#none) `[](code)`" in
      check_strings [ "a.md: #b"; "a.md: none"; "a.md: README.md#none" ] (Links.broken page));
  test "reads a program and its output from a doc comment" @@ fun () ->
  let page = Page.parse "a.mli" "(** Say:\n    {[\n      print_int 1\n    ]}\n    {v\n    1\n    v} *)\n" in
  check "it is one program" (page.samples = [ (3, Program { code = "print_int 1\n"; output = "1\n" }) ])
