open Harness

let rounds = if Sys.getenv_opt "LLVM_OCAML_TEST_SLOW" = None then 10 else 150
let switch = "LLVM_OCAML_TYPE_CHECKS=off"

(* For each call, the steps that it reached, with their texts. *)
let steps command =
  let table = Hashtbl.create 4096 in
  let note line = Scanf.sscanf line "%d %s %[^\n]" (fun number step text -> Hashtbl.add table number (step, text)) in
  let output = output_of "env" (command @ [ string_of_int rounds ]) in
  List.iter note (List.filter (( <> ) "") (String.split_on_char '\n' output));
  let count = Hashtbl.fold (fun number _ count -> max count (number + 1)) table 0 in
  List.init count (Hashtbl.find_all table)

let official () =
  with_temp_file ".exe" @@ fun program ->
  let packages = "unix,llvm,llvm.all_backends,llvm.analysis,llvm.debuginfo,llvm.irreader,llvm.target" in
  Official.link ~major:22 ~packages [ "draw.ml"; "calls.ml"; "probe.ml" ] program;
  (* They often hang, and a call that is cut short by mistake only goes uncompared. *)
  steps [ program; "0.01" ]

let reached = List.mem_assoc
let last steps = match steps with (step, text) :: _ -> step ^ " " ^ text | [] -> "nothing"
let shown steps = Option.value (List.assoc_opt "printed" steps) ~default:(last steps)

(* What is wrong with our answers to one call, by default and with the switch off, whatever the official one is. *)
let fault ~checked ~unchecked =
  let ends steps = List.exists (fun step -> reached step steps) [ "refused"; "unkept"; "valid"; "invalid" ] in
  let refusal = List.assoc_opt "refused" checked in
  let is_repeated text =
    List.exists (fun (step, again) -> step = "refused" && String.starts_with ~prefix:again text) unchecked
  in
  if not (ends checked) then Some ("it crashed after: " ^ last checked)
  else if not (reached "returned" unchecked || ends unchecked) then Some "it crashed with the switch off"
  else if List.exists (fun (_, text) -> is_accident text) (checked @ unchecked) then Some "it panicked"
  else
    match refusal with
    (* A call may hold a second mistake, which shows once the first is let through. *)
    | Some text when if contains text switch then is_repeated text else reached "returned" unchecked ->
      Some (Printf.sprintf "%s, but with the switch off: %s" text (last unchecked))
    | _ -> None

(* We give valid IR by default, and ill-typed IR with the switch off. *)
let difference ~official ~checked ~unchecked =
  let is_valid = reached "valid" official in
  let ours = if is_valid then checked else unchecked in
  match List.assoc_opt "printed" official with
  | Some theirs when theirs <> shown ours ->
    let call = List.assoc "call" official in
    Some Exceptions.{ call; is_valid; theirs; ours = shown ours; unchecked = shown unchecked }
  | _ -> None

let () = test "ill-typed: we give what the official bindings give" @@ fun () ->
  let official = official () and checked = steps [ "LLVM_OCAML_TYPE_CHECKS=on"; "./probe.exe"; "30" ] in
  let unchecked = steps [ switch; "./probe.exe"; "1" ] in
  let problem official (checked, unchecked) =
    let call = Option.value (List.assoc_opt "call" checked) ~default:"a call that was being drawn" in
    match fault ~checked ~unchecked, difference ~official ~checked ~unchecked with
    | Some fault, _ -> [ call ^ ": " ^ fault ]
    | None, Some d when Exceptions.reason d = None ->
      let verdict = if d.is_valid then "valid" else "invalid" in
      [ Printf.sprintf "%s: they give %s %s, and we %s" call verdict d.theirs d.ours ]
    | None, _ -> []
  in
  let problems = List.concat (List.map2 problem official (List.combine checked unchecked)) in
  let differences =
    List.map2 (fun official (checked, unchecked) -> difference ~official ~checked ~unchecked) official
      (List.combine checked unchecked)
    |> List.filter_map Fun.id
  in
  Exceptions.not_what_was_asked |> List.iter (fun (reason, holds) ->
      check ("some call shows this: " ^ reason) (List.exists holds differences));
  let count step = List.length (List.filter (reached step) official) in
  check "many calls give valid IR, and many invalid" (min (count "valid") (count "invalid") > count "call" / 10);
  if problems <> [] then fail "%d of %d calls:\n%s" (List.length problems) (count "call") (String.concat "\n" problems)

let () = if Version.major = 22 then run "ill-typed" else skip Newer_llvm "ill-typed"
