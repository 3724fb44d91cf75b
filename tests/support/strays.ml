(* Modules whose function [@f] uses something that is not its to use. *)

open Llvm
open Fixture

let source =
  {|define i32 @f(i32 %x) {
      %sum = add i32 %x, 1
      br label %done
    done:
      ret i32 %sum
    }
    define i32 @other(i32 %y) {
      %twice = add i32 %y, %y
      br label %away
    away:
      ret i32 %twice
    }|}

let with_operand pick =
  let m = parse source in
  let sum = find_instruction "sum" (find_function "f" m) in
  set_operand sum 1 (pick m sum);
  m

let loose_instruction () = with_operand (fun _ sum -> instr_clone sum)
let foreign_instruction () = with_operand (fun m _ -> find_instruction "twice" (find_function "other" m))
let foreign_parameter () = with_operand (fun m _ -> param (find_function "other" m) 0)

let foreign_block () =
  let m = parse source in
  let jump = Option.get (block_terminator (entry_block (find_function "f" m))) in
  set_successor jump 0 (basic_blocks (find_function "other" m)).(1);
  m

(* [each f] applies [f] to one module of each kind. *)
let each f = List.iter (fun make -> f (make ())) [ loose_instruction; foreign_instruction; foreign_parameter; foreign_block ]
