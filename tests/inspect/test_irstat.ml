open Harness

let irstat = "../../examples/irstat/irstat.exe"
let lines text = List.filter (( <> ) "") (String.split_on_char '\n' text)

(* In a function's body an instruction's line starts with two spaces, and those that continue it with more. *)
let counted_in_text text =
  let start = Str.regexp {|  \(%\("[^"]*"\|[^ ]+\) = \)?\(tail \|musttail \|notail \)?\([a-z_]+\)|} in
  let opcode line = if Str.string_match start line 0 then Some (Str.matched_group 4 line) else None in
  let opcodes = List.filter_map opcode (lines text) in
  List.sort_uniq compare opcodes
  |> List.map (fun name -> (List.length (List.filter (( = ) name) opcodes), name))
  |> List.stable_sort (fun (count, _) (other, _) -> compare other count)
  |> List.map (fun (count, name) -> Printf.sprintf "%d %s" count name)

let compiled compiler emit source options =
  Compiled.test_on source (String.concat " " ("irstat:" :: source :: options)) @@ fun () ->
  with_temp_file ".ll" @@ fun path ->
  ignore (output_of compiler (emit @ options @ [ "../ast/with_llvm/sources/" ^ source; "-o"; path ]));
  check_strings (counted_in_text (read_file path)) (lines (output_of irstat [ path ]));
  Against_opt.check_file path

(* opt's printers skip a function that is marked optnone. *)
let clang = compiled (Tools.path "clang") [ "-S"; "-emit-llvm"; "-Xclang"; "-disable-O0-optnone" ]

let () =
  [ [ "-O0" ]; [ "-O0"; "-g" ]; [ "-O2" ]; [ "-O2"; "-g" ] ] |> List.iter (fun options ->
      List.iter (fun source -> clang source ("--target=x86_64-linux-gnu" :: options)) [ "features.c"; "features.cpp" ]);
  clang "features.cpp" [ "--target=x86_64-windows-msvc"; "-O2" ];
  [ "-Copt-level=0"; "-Copt-level=2" ] |> List.iter @@ fun level ->
  compiled "rustc" [ "--emit=llvm-ir"; "--crate-type=lib"; "--edition=2021" ] "features.rs" [ level; "-g" ]

let run text arguments =
  with_temp_file ".ll" @@ fun path ->
  write_file path text;
  let status, output = command irstat (path :: arguments) in
  (status, Str.global_replace (Str.regexp_string path) "FILE" output)

let check_run = check_equal (fun (status, output) -> Printf.sprintf "%d and %S" status output)

let small = {|declare void @declared()
define void @0() { ret void }
define i8 @"a b"(i8 %x) {
  %y = xor i8 %x, 1
  %z = add i8 %y, 1
  ret i8 %z
}|}

let () = test "irstat: text as editors save it, and bitcode; ties are in the alphabet's order" @@ fun () ->
  let windows = "\xef\xbb\xbf" ^ String.concat "\r\n" (lines small) in
  [ small; windows; output_of ~input:small (Tools.path "llvm-as") [] ]
  |> List.iter (fun text -> check_run (0, "2 ret\n1 add\n1 xor\n") (run text []));
  check_run (0, "") (run "" [])

let () = test "irstat: --cfg takes a name, or how the IR writes it" @@ fun () ->
  List.iter (fun (name, part) ->
      let status, output = run small [ "--cfg"; name ] in
      check_int 0 status;
      check_contains part output)
    [ "a b", "%y = xor"; {|@"a b"|}, "%y = xor"; "0", {|digraph "0"|}; "@0", {|digraph "0"|} ];
  check_run (1, "FILE: there is no function absent\n") (run small [ "--cfg"; "absent" ]);
  check_run (1, "FILE: declared is only declared, so it has no blocks\n") (run small [ "--cfg"; "declared" ])

let () = test "irstat: a bad file gives LLVM's message, and status 1" @@ fun () ->
  List.iter (fun (text, part) ->
      let status, output = run text [] in
      check_int 1 status;
      check_contains part output)
    [ "define void @f() {\n  rot void\n}", "FILE:2:3: error: expected instruction opcode";
      "define void @f() {\n  %x = add i8 %x, 1\n  ret void\n}", "FILE: Only PHI nodes may reference their own value";
      "BC\xc0\xde\x00\x00", "FILE:" ];
  check_run (1, "absent.ll: No such file or directory\n") (command irstat [ "absent.ll" ]);
  check_run (1, ".: Is a directory\n") (command irstat [ "." ]);
  check_int 2 (fst (command irstat []))
