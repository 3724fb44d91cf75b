open Llvm_ast
open Harness
open Trees

let replace_all part by text =
  let out = Buffer.create 16 and length = String.length part in
  let rec from i =
    if i + length <= String.length text && String.sub text i length = part then (Buffer.add_string out by; from (i + length))
    else if i < String.length text then (Buffer.add_char out text.[i]; from (i + 1))
  in
  from 0;
  Buffer.contents out

(* A replacement in the text misses nothing, so it tells whether [map] does. *)
let check_reaches_all mapper part by =
  for seed = 1 to 1000 do
    let tree = Random_tree.module_ seed in
    check_string (replace_all part by (Print.module_ tree)) (Print.module_ (Traverse.map mapper tree))
  done

let () = test "traverse: map reaches every type" @@ fun () ->
  check_reaches_all { Traverse.identity with typ = (function X86_amx -> Token | t -> t) } "x86_amx" "token"

let () = test "traverse: map reaches every value" @@ fun () ->
  let value = function Asm asm -> Asm { asm with intel_dialect = false } | v -> v in
  check_reaches_all { Traverse.identity with value } " inteldialect" ""

let () = test "traverse: map reaches all metadata and every attribute" @@ fun () ->
  let rename = function Symbol _ -> Symbol "DW_OP_swap" | literal -> literal in
  let metadata = function Md_expression parts -> Md_expression (List.map rename parts) | m -> m in
  check_reaches_all { Traverse.identity with metadata } "DW_OP_deref" "DW_OP_swap";
  check_reaches_all { Traverse.identity with attribute = (function Byval t -> Sret t | a -> a) } "byval" "sret"

let two_blocks = only_function "define i8 @f(i8 %x) { a: %y = mul i8 %x, 2 %z = add i8 %y, 1 br label %b b: ret i8 %z }"

let () = test "traverse: map_func rewrites instructions" @@ fun () ->
  let instruction i =
    match i.op with
    | Binary (Binary.Mul, _, t, x, Int (Small 2)) -> { i with op = Binary (Binary.Add, [], t, x, x) }
    | _ -> i
  in
  check_contains "%y = add i8 %x, %x\n  %z = add i8 %y, 1"
    (Print.item (Func (Traverse.map_func { Traverse.identity with instruction } two_blocks)))

let () = test "traverse: fold goes in order, parts first" @@ fun () ->
  let note seen = function
    | Traverse.Instruction_node i -> Print.instruction i :: seen
    | Traverse.Terminator_node i -> Print.terminator i :: seen
    | Traverse.Block_node _ -> "block" :: seen
    | Traverse.Item_node _ -> "item" :: seen
    | _ -> seen
  in
  let inside = [ "%y = mul i8 %x, 2"; "%z = add i8 %y, 1"; "br label %b"; "block"; "ret i8 %z"; "block" ] in
  check_strings inside (List.rev (Traverse.fold_func note [] two_blocks));
  check_strings (inside @ [ "item" ]) (List.rev (Traverse.fold note [] (Make.module_ [ Func two_blocks ])))

let () = test "traverse: number fills in what LLVM numbers" @@ fun () ->
  let implicit = "define i8 @f(i8, i8 %x) { call void @g() add i8 %0, 1 br label %7 7: call i8 @h() ret i8 %8 }" in
  let explicit = "define i8 @f(i8 %0, i8 %x) { 1: call void @g() %2 = add i8 %0, 1 br label %7 7: %8 = call i8 @h() ret i8 %8 }" in
  check_equal Print.item (only_item explicit) (Func (Traverse.number (only_function implicit)))
