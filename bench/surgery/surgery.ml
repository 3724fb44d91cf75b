(* Makes one edit at every place in a function, and prints how the time for each grows with the function. *)

open Llvm
open Llvm_transform_utils

let goal = 2.

(* A row of loops, each with a phi, a call and a block that can be merged. *)
let source loops =
  let text = Buffer.create 4096 in
  Buffer.add_string text
    {|define i32 @step(i32 %x) {
        %low = icmp slt i32 %x, 0
        br i1 %low, label %up, label %down
        up: ret i32 1
        down: ret i32 %x }
      define void @f(i32 %x) { tail0: br label %head1 |};
  for i = 1 to loops do
    Printf.bprintf text
      {|head%d: %%n%d = phi i32 [ %%x, %%tail%d ], [ %%m%d, %%tail%d ]
          %%m%d = call i32 @step(i32 %%n%d)
          br label %%tail%d
        tail%d: %%c%d = icmp eq i32 %%m%d, 0
          br i1 %%c%d, label %%head%d, label %%head%d |}
      i i (i - 1) i i i i i i i i i i (i + 1)
  done;
  Printf.bprintf text "head%d: ret void }" (loops + 1);
  Buffer.contents text

let terminator block = Option.get (block_terminator block)
let calls block = fold_left_instrs (fun found i -> if instr_opcode i = Call then i :: found else found) [] block

let edits =
  [ ("splitting every block", fun block -> ignore (split_block (terminator block)));
    ("splitting every edge", fun b -> iter_successors (fun next -> ignore (split_edge b next)) (terminator b));
    ("merging every block that can be", fun block -> ignore (merge_into_predecessor block));
    ("inlining every call", fun block -> List.iter (fun call -> Result.get_ok (inline_call call)) (calls block)) ]

let seconds_per_loop edit loops =
  let text = source loops in
  let once _ =
    let c = create_context () in
    let m = Llvm_irreader.parse_ir c (MemoryBuffer.of_string text) in
    let blocks = basic_blocks (Option.get (lookup_function "f" m)) in
    let start = Sys.time () in
    Array.iter edit blocks;
    let seconds = Sys.time () -. start in
    dispose_context c;
    seconds /. float loops
  in
  List.fold_left min infinity (List.init 3 once)

let is_linear (name, edit) =
  let small = seconds_per_loop edit 3_000 and large = seconds_per_loop edit 30_000 in
  Printf.printf "%-34s %6.1f us a loop, growth %.2f (goal %.0f)\n%!" name (large *. 1e6) (large /. small) goal;
  large /. small <= goal

let () = exit (if List.for_all Fun.id (List.map is_linear edits) then 0 else 1)
