(* Usage: skip NEED SUITE. A dune rule runs it in place of a suite that cannot be built. *)

let () = Harness.skip (Harness.need_named Sys.argv.(1)) Sys.argv.(2)
