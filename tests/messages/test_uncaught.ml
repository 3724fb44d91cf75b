open Llvm
open Harness

(* The line of the first mistake. *)
let line = __LINE__ + 3

let make = function
  | "misuse" -> ignore (const_float (i32_type (create_context ())) 1.)
  | _ -> ignore (MemoryBuffer.of_file "no/such/file")

let dying_words settings mistake =
  let status, output = command "env" [ "OCAMLRUNPARAM=" ^ settings; Sys.argv.(0); "--uncaught"; mistake ] in
  check_int 2 status;
  output

let hint = "run with OCAMLRUNPARAM=b"

let () = test "uncaught: the message says how to find the line" @@ fun () ->
  List.iter (fun mistake -> check_contains hint (dying_words "" mistake)) [ "misuse"; "file" ]

let () = test "uncaught: doing so gives the line in place of the hint" @@ fun () ->
  let output = dying_words "b" "misuse" in
  check_contains (Printf.sprintf {|test_uncaught.ml", line %d|} line) output;
  check_bool false (contains output hint)

let () = test "uncaught: an exception that is caught has no hint" @@ fun () ->
  Printexc.record_backtrace false;
  check_string "Llvm.Misuse: Llvm.f: wrong"
    (Printexc.to_string (Misuse { fn = "Llvm.f"; cause = Dead; message = "wrong" }))
