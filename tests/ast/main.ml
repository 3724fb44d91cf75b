(* Naming a module links it, which registers its tests. *)
include Test_parse
include Test_errors
include Test_print
include Test_properties
include Test_dsl
include Test_traverse

let () = Harness.run "ast"
