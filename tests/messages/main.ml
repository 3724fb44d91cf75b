(* A beginner's mistakes, and the cure that each message gives. Those of MCJIT are in tests/executionengine. *)

let () =
  match Sys.argv with
  | [| _; "--uncaught"; mistake |] -> Message_tests.Test_uncaught.make mistake
  | _ -> Harness.run "messages"
