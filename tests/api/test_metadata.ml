open Llvm
open Harness
open Fixture

let () = test "metadata: nodes give back their operands" @@ fun () ->
  let c = create_context () in
  let text = mdstring c "a\000b" and one = const_int (i32_type c) 1 and empty = mdnode c [||] in
  let operands = [| text; one; mdnull c; empty |] in
  check "all four" (get_mdnode_operands (mdnode c operands) = operands);
  check "none" (get_mdnode_operands empty = [||]);
  check "a lone constant" (get_mdnode_operands (mdnode c [| one |]) = [| one |]);
  check "only a string has text" (Array.map get_mdstring operands = [| Some "a\000b"; None; None; None |]);
  check "null has its kind" (classify_value (mdnull c) = ValueKind.NullValue);
  check_misuse "Llvm.get_mdnode_operands" "node" (fun () -> get_mdnode_operands text);
  check_misuse "Llvm.get_mdnode_operands" "i32 1" (fun () -> get_mdnode_operands one)

let () = test "metadata: a local value stands alone" @@ fun () ->
  let { c; f; entry; _ } = open_function [ ("x", i32_type) ] in
  let x = param f 0 in
  let wrapped = mdnode c [| x |] in
  check "it is wrapped" (get_mdnode_operands wrapped <> [||] && value_as_metadata wrapped = value_as_metadata x);
  check_misuse "Llvm.mdnode" "%x" (fun () -> mdnode c [| x; x |]);
  check_misuse "Llvm.mdnode" "%x" (fun () -> mdnode c [| wrapped; f |]);
  check_misuse "Llvm.value_as_metadata" "block" (fun () -> value_as_metadata (value_of_block entry))

let () = test "metadata: to a value and back" @@ fun () ->
  let c = create_context () in
  let text = mdstring c "s" in
  check "a string" (metadata_as_value c (value_as_metadata text) == text);
  check_ir "i8 1" (metadata_as_value c (value_as_metadata (const_int (i8_type c) 1)));
  check "null" (metadata_as_value c (value_as_metadata (mdnull c)) == mdnode c [||]);
  check_misuse "Llvm.metadata_as_value" "context" (fun () -> metadata_as_value (create_context ()) (value_as_metadata text))

let () = test "metadata: named lists" @@ fun () ->
  let c = create_context () in
  let m = create_module c "m" and node = mdnode c [| mdstring c "a" |] in
  check "an absent list is empty" (get_named_metadata m "first" = [||]);
  add_named_metadata_operand m "first" node;
  add_named_metadata_operand m "second" (mdnode c [| const_int (i8_type c) 1 |]);
  check "the node is listed" (get_named_metadata m "first" = [| node |]);
  check_contains "!second = !{!1}\n\n!0 = !{!\"a\"}\n!1 = !{i8 1}" (string_of_llmodule m);
  List.iter
    (fun (name, value, part) ->
       check_misuse "Llvm.add_named_metadata_operand" part (fun () -> add_named_metadata_operand m name value))
    [ ("third", mdstring c "a", "node"); ("llvm.module.flags", node, "flag"); ("llvm.dbg.cu", node, "compile unit") ];
  check_strings [ "first"; "second" ] (Array.to_list (named_metadata_names m))

let () = test "metadata: a replaced operand makes a node refer to itself" @@ fun () ->
  let m = parse "!n = !{!0, !1}\n!0 = !{null, i8 1}\n!1 = !DIFile(filename: \"a\", directory: \"\")" in
  let nodes = get_named_metadata m "n" in
  let replace node i () = replace_mdnode_operand_with node i (value_as_metadata nodes.(0)) in
  replace nodes.(0) 0 ();
  check_contains "!0 = distinct !{!0, i8 1}" (string_of_llmodule m);
  check_misuse "Llvm.replace_mdnode_operand_with" "2" (replace nodes.(0) 2);
  check_misuse "Llvm.replace_mdnode_operand_with" "tuple" (replace nodes.(1) 0)

let () = test "metadata: attachments of a global" @@ fun () ->
  let m = parse "@g = global i8 0" in
  let c = module_context m and g = find_global "g" m in
  let node text = value_as_metadata (mdnode c [| mdstring c text |]) in
  let a = mdkind_id c "a" and b = mdkind_id c "b" in
  let check_attached want = check "the attachments are as set" (global_copy_all_metadata g = want) in
  global_set_metadata g a (node "old");
  global_set_metadata g a (node "1");
  global_add_metadata g a (node "2");
  global_add_metadata g b (node "3");
  check_attached [| (a, node "1"); (a, node "2"); (b, node "3") |];
  global_erase_metadata g a;
  check_attached [| (b, node "3") |];
  global_clear_metadata g;
  check_misuse "Llvm.global_set_metadata" "node" (fun () -> global_set_metadata g a (value_as_metadata (mdstring c "s")));
  check_misuse "Llvm.global_add_metadata" "dbg" (fun () -> global_add_metadata g (mdkind_id c "dbg") (node "1"));
  check_attached [||]
