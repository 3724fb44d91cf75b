open Llvm
open Llvm_remarks
open Harness

let lines =
  [ "--- !Missed"; "Pass: inline"; "Name: NoDefinition"; "DebugLoc: { File: a.c, Line: 3, Column: 12 }"; "Function: f"; "Hotness: 4";
    "Args:"; "  - Callee: g"; "    DebugLoc: { File: b.c, Line: 1, Column: 0 }"; "  - String: ' is not inlined'"; "..." ]

let yaml text = parse_yaml (MemoryBuffer.of_string text)

let () = test "yaml: every field is read, however the file was saved" @@ fun () ->
  let want =
    { kind = Missed; pass_name = "inline"; remark_name = "NoDefinition"; function_name = "f";
      location = Some { file = "a.c"; line = 3; column = 12 }; hotness = 4L;
      arguments = [ { key = "Callee"; value = "g"; defined_at = Some { file = "b.c"; line = 1; column = 0 } };
                    { key = "String"; value = " is not inlined"; defined_at = None } ] } in
  [ String.concat "\n" lines ^ "\n"; "\xef\xbb\xbf" ^ String.concat "\r\n" lines ]
  |> List.iter (fun text -> check "the remark is whole" (yaml text = [ want ]));
  check_string "g is not inlined" (message want)

let () = test "yaml: quoted strings are decoded" @@ fun () ->
  [ {|'it''s'|}, "it's"; {|"caf\u00e9\t\"x\""|}, "caf\xc3\xa9\t\"x\""; {|'"x"'|}, {|"x"|}; "''", ""; "plain", "plain" ]
  |> List.iter (fun (written, want) ->
      check_string want (message (List.hd (yaml ("--- !Passed\nPass: p\nName: n\nFunction: f\nArgs:\n  - String: " ^ written)))))

let () = test "yaml: each kind is the one named" @@ fun () ->
  RemarkType.[ "Passed", Passed; "Missed", Missed; "Analysis", Analysis; "AnalysisFPCommute", AnalysisFPCommute;
               "AnalysisAliasing", AnalysisAliasing; "Failure", Failure ]
  |> List.iter (fun (tag, kind) -> check tag ((List.hd (yaml ("--- !" ^ tag ^ "\nPass: p\nName: n\nFunction: f\n"))).kind = kind))

let () = test "yaml: a compilation with nothing to say leaves an empty file" @@ fun () ->
  check_int 0 (List.length (yaml ""))

(* Before that, opt keeps the strings of a bitstream in the object file. *)
let () = Version.test_since 22 "formats: both hold the same remarks of opt" @@ fun () ->
  let from_opt format parse =
    with_temp_file ".remarks" @@ fun path ->
    let input = "define void @g() { ret void } define void @f() { call void @g() ret void }" in
    ignore (output_of ~input (Tools.path "opt") [ "-passes=inline"; "-disable-output"; "-pass-remarks-format=" ^ format; "-pass-remarks-output=" ^ path ]);
    List.map (fun r -> r.kind, r.function_name, message r) (parse (MemoryBuffer.of_file path)) in
  let remarks = from_opt "bitstream" parse_bitstream in
  check "they agree" (remarks = from_opt "yaml" parse_yaml);
  match remarks with
  | [ (Passed, "f", message) ] -> check_contains "'g' inlined into 'f'" message
  | _ -> fail "expected one remark"

let () = test "errors: what is not remarks" @@ fun () ->
  check_raises [ "Llvm_remarks.Error"; "missing" ] (fun () -> yaml "--- !Missed\nPass: inline\n");
  check_raises [ "Llvm_remarks.Error"; "magic" ] (fun () -> parse_bitstream (MemoryBuffer.of_string "plain text"))

let () = run "remarks"
