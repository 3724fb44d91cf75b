(* The totals that end [make test]. No failure shows the script's output, which the outer totals would count. *)

open Harness

let suite = "echo 'api: 3 passed, 0 failed'"
let skipping need = Printf.sprintf "%s; ../support/skip.exe %s 'some suite'" suite need

let check_totals ?may_skip commands want_status want =
  let setting = match may_skip with Some needs -> [ "LLVM_OCAML_MAY_SKIP=" ^ needs ] | None -> [] in
  let status, output =
    command "env" ([ "-u"; "LLVM_OCAML_MAY_SKIP" ] @ setting @ ("../../scripts/tally" :: commands)) in
  let lines = List.rev (String.split_on_char '\n' (String.trim output)) in
  check_strings want (List.rev (List.filteri (fun i _ -> i < List.length want) lines));
  check_int want_status status

let skipped = "skipped: some suite (needs ocaml-5: domains came with OCaml 5)"

let () = test "suites are added up, and a command that fails or runs nothing counts" @@ fun () ->
  check_totals [ suite; suite ] 0 [ "6 passed, 0 failed" ];
  check_totals [ suite; "true"; "false" ] 1 [ "3 passed, 2 failed" ]

let () = test "a skip is named, with its reason" @@ fun () ->
  check_totals [ skipping "ocaml-5" ] 0 [ skipped; "3 passed, 0 failed, 1 skipped" ]

let () = test "a skip that was not allowed is a failure" @@ fun () ->
  check_totals ~may_skip:"slow ocaml-5" [ skipping "ocaml-5" ] 0 [ skipped; "3 passed, 0 failed, 1 skipped" ];
  [ "slow"; "" ] |> List.iter (fun may_skip ->
      check_totals ~may_skip [ skipping "ocaml-5" ] 1 [ "must not be " ^ skipped; "3 passed, 1 failed" ])

let () = run "tally"
