open Llvm
open Llvm_inspect
open Harness
open Scene

let check_seq want values = check_values want (List.of_seq values)
let check_opcodes want all = check_strings want (List.of_seq (Seq.map Instruction.opcode_name all))

let () = with_ir "sequences: of a module and a function" @@ fun m f ->
  List.iter2 check_seq [ [ "@resolve"; "@f" ]; [ "@counter"; "@outside" ]; [ "@other" ]; [ "@chosen" ]; [ "%x"; "%0" ] ]
    [ functions m; globals m; aliases m; ifuncs m; arguments f ];
  check_opcodes [ "switch" ] (instructions (block "1" f));
  List.iter (check_opcodes [ "add"; "icmp"; "store"; "br"; "switch"; "ret" ]) [ function_instructions f; module_instructions m ];
  check_seq [ "%x"; "10" ] (Seq.map Operand.value (operands (instruction "small" f)));
  refused "blocks" "a function" (fun () -> blocks (param f 0));
  refused "operands" "an instruction or a constant" (fun () -> operands (param f 0))

let () = with_ir "sequences: uses, users and edges" @@ fun _ f ->
  check_seq [ "%small"; "%double"; "%double" ] (Seq.map Operand.user (uses (param f 0)));
  check_seq [ "%small"; "%double" ] (users (param f 0));
  check_blocks [ "%done"; "%1" ] (List.of_seq (successors (entry_block f)));
  ignore (Instruction.clone (Option.get (block_terminator (entry_block f))));
  ignore (block_address f (block "done" f));
  check_blocks [ "%1"; "%1"; "%entry" ] (List.of_seq (predecessors (block "done" f)));
  check_blocks [] (List.of_seq (successors (append_block (value_context f) "open" f)))

let () = with_ir "sequences: they read the IR when they are consumed" @@ fun m f ->
  let all = functions m in
  ignore (declare_function "late" (global_value_type f) m);
  check_seq [ "@resolve"; "@f"; "@late" ] all;
  dispose_module m;
  refused "functions" "disposed" all

let row = {|
  define void @f(i8 %x) {
    %a = add i8 %x, %x
    %b = add i8 %x, %x
    %c = add i8 %x, %x
    %d = add i8 %x, %x
    %e = add i8 %x, %x
    unreachable
  } |}

(* The names that [walk] meets, when [edit] runs on each. *)
let met walk edit =
  let f = Fixture.find_function "f" (Fixture.parse row) in
  let context = value_context f in
  let names = List.of_seq (Seq.map (fun i -> let name = value_name i in edit f i; name) (walk f)) in
  dispose_context context;
  String.concat "" names

let () = test "sequences: the current element and any others may go" @@ fun () ->
  let at name doomed f i = if value_name i = name then List.iter (fun name -> delete_instruction (instruction name f)) doomed in
  let each edit _ i = edit i and users_of_x f = users (param f 0) in
  check_string "abcde" (met function_instructions (each delete_instruction));
  check_string "abcde" (met function_instructions (each remove_instruction));
  check_string "abde" (met function_instructions (at "b" [ "c" ]));
  check_string "abde" (met function_instructions (at "b" [ "b"; "c" ]));
  check_string "abe" (met function_instructions (at "b" [ "a"; "b"; "c"; "d" ]));
  check_string "a" (met function_instructions (fun f _ -> delete_function f));
  check_string "edcba" (met users_of_x (each delete_instruction));
  check_string "edba" (met users_of_x (at "d" [ "c"; "d"; "e" ]));
  check_string "abcde" (met function_instructions (each (fun i -> Instruction.(insert ~name:"" (clone i) ~at:(instr_succ i)))))

let () = with_ir "sequences: every use may be redirected on the way" @@ fun _ f ->
  Seq.iter (fun slot -> Operand.set slot (param f 1)) (uses (param f 0));
  check_seq [] (users (param f 0));
  Fixture.check_ir "%double = add i32 %0, %0" (instruction "double" f)

let () = with_ir "sequences: blocks, globals and functions may be deleted on the way" @@ fun m f ->
  Seq.iter (fun source -> Option.iter delete_instruction (block_terminator source)) (predecessors (block "done" f));
  Seq.iter delete_block (blocks f);
  check_bool true (Value.is_declaration f);
  List.iter2 Seq.iter [ delete_alias; delete_ifunc; delete_global; delete_function ] [ aliases m; ifuncs m; globals m; functions m ];
  check_seq [] (Seq.append (globals m) (functions m))
