open Harness

let sources = [ "scene.ml"; "constants.ml"; "operators.ml"; "data.ml"; "control.ml"; "emit.ml" ]
let lines = String.split_on_char '\n'

let official arguments = String.trim (output_of "../../scripts/official-bindings" ("22" :: arguments))

let words text =
  String.split_on_char ' ' (String.map (function ('a' .. 'z' | '0' .. '9' | '_') as c -> c | _ -> ' ') text)

let () = test "differential: the program names every official builder and constant function" @@ fun () ->
  let makes_ir name = List.exists (fun prefix -> String.starts_with ~prefix name) [ "build_"; "const_" ] in
  let declared line = match words line with "val" :: name :: _ when makes_ir name -> Some name | _ -> None in
  let wanted = List.filter_map declared (lines (read_file (official [] ^ "/llvm/llvm.mli"))) in
  let used = List.concat_map (fun source -> words (read_file source)) sources in
  check "the official interface was read" (List.mem "build_add" wanted);
  check_strings [] (List.filter (fun name -> not (List.mem name used)) wanted)

let () = test "differential: both bindings print the same IR" @@ fun () ->
  ignore (official ("official.exe" :: "llvm" :: sources));
  let theirs = lines (output_of "./official.exe" []) and ours = lines (output_of "./emit.exe" []) in
  Sys.remove "official.exe";
  check_int (List.length theirs) (List.length ours);
  List.iter2 check_string theirs ours

let () = run "differential"
