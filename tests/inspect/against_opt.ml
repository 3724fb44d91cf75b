(* Compares dominators, frontiers and loops with what [opt] prints. Both sides become sorted lines of facts. *)

open Llvm_inspect
open Harness
open Scene

let sorted words = String.concat " " (List.sort compare words)
let fact f what subject rest = String.concat " " [ f; what; subject; rest ]

let ours f =
  let fact = fact (Llvm.value_name f) and tree = Dominators.compute f in
  let of_block b =
    [ fact "dominator" (label b) (Option.fold ~none:"" ~some:label (Dominators.immediate tree b));
      fact "frontier" (label b) (sorted (List.map label (Dominators.frontier tree b))) ] in
  let of_loop loop =
    let marks = [ "<header>", [ Loop.header loop ]; "<latch>", Loop.latches loop; "<exiting>", Loop.exiting loop ] in
    let marked b = label b ^ String.concat "" (List.map (fun (mark, all) -> if List.mem b all then mark else "") marks) in
    fact "loop" (string_of_int (Loop.depth loop)) (sorted (List.map marked (Loop.blocks loop))) in
  List.concat_map of_block (Dominators.reverse_postorder tree) @ List.map of_loop (Loop.all (Loop.compute f))

let theirs path =
  let passes = "-passes=print<domtree>,print<domfrontier>,print<loops>" in
  let f = ref "" and at_level = Hashtbl.create 16 and names = Str.split (Str.regexp "[ \t,]+") in
  let read line =
    let is pattern = Str.string_match (Str.regexp pattern) line 0 and group n = Str.matched_group n line in
    if is {|DominatorTree for function: \(.*\)|} then (f := group 1; None)
    else if is {| *\[\([0-9]+\)\] \(.*\) {|} then begin
      let level = int_of_string (group 1) and b = group 2 in
      Hashtbl.replace at_level level b;
      Some (fact !f "dominator" b (Option.value (Hashtbl.find_opt at_level (level - 1)) ~default:""))
    end
    else if is {| *DomFrontier for BB \(.*\) is:\(.*\)|} then
      let b = group 1 and frontier = group 2 in
      Some (fact !f "frontier" b (sorted (names frontier)))
    else if is {|.*Loop at depth \([0-9]+\) containing: \(.*\)|} then
      let depth = group 1 and members = group 2 in
      Some (fact !f "loop" depth (sorted (names members)))
    else None in
  List.filter_map read (String.split_on_char '\n' (output_of (Tools.path "opt") [ "-disable-output"; passes; path ]))

let check_file path =
  let want = List.sort compare (theirs path) in
  let got = List.sort compare (List.concat_map ours (List.of_seq (functions (Fixture.parse (read_file path))))) in
  check "opt printed facts" (List.length want > 20);
  check_int (List.length want) (List.length got);
  List.iter2 check_string want got
