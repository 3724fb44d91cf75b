(* Assertions on nodes. *)

open Llvm
open Harness

let in_context name body = test name (fun () -> body (create_context ()))
let refused name part f = Fixture.check_misuse ("Llvm_mdbuilder." ^ name) part f
let name_node m name node = add_named_metadata_operand m name (metadata_as_value (module_context m) node)

(* The lines "!0 = ..." of a node and all that it reaches. *)
let lines c node =
  let m = create_module c "" in
  name_node m "root" node;
  let is_numbered line = String.length line > 1 && line.[0] = '!' && line.[1] <> 'r' in
  List.filter is_numbered (String.split_on_char '\n' (string_of_llmodule m))

let check_lines c want node = check_strings want (lines c node)

(* The node that LLVM's parser makes of [text]. *)
let parsed c text =
  value_as_metadata (get_named_metadata (Fixture.parse ~context:c ("!root = !{!0}\n!0 = " ^ text)) "root").(0)

(* What the verifier says of a module that holds [node]. *)
let verdict c node =
  let m = create_module c "" in
  name_node m "root" node;
  Option.value ~default:"valid" (Llvm_analysis.verify_module m)
