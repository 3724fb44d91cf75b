open Llvm
open Llvm_inspect
open Harness
open Scene
module Scev = Scalar_evolution

let () = with_ir "alias: overlaps" @@ fun _ f v ->
  let open Alias_analysis in
  let bytes count name = location ~size:(Bytes count) (v name) in
  check "a local is apart from a parameter" (alias f (location (v "slot")) (location (param f 1)) = No);
  check "the second starts 8 bytes in" (alias f (bytes 16 "slot") (bytes 4 "third") = Partial (Some 8));
  check "or 8 before" (alias f (bytes 4 "third") (bytes 16 "slot") = Partial (Some (-8)));
  check "sizes count" (alias f (bytes 8 "slot") (location ~size:Onwards (v "third")) = No);
  check "an index may be anything" (alias f (bytes 4 "any") (bytes 4 "third") = May);
  check "a pointer is itself" (alias f (bytes 4 "third") (Option.get (accessed (v "local"))) = Must);
  check "a load has a size" (accessed (v "whole") = Some { (bytes 16 "slot") with access = Some (v "whole") });
  check "a sum accesses nothing" (accessed (v "same") = None);
  refused "Alias_analysis.location" "a pointer" (fun () -> location (v "same"));
  refused "Alias_analysis.alias" "-1" (fun () -> alias f (bytes (-1) "slot") (bytes 1 "slot"))

let () = with_ir "alias: what an instruction touches" @@ fun _ f v ->
  let open Alias_analysis in
  let store = Option.get (List.find_opt (fun i -> instr_opcode i = Store) (Fixture.instructions f)) in
  let call = Option.get (List.find_opt (fun i -> instr_opcode i = Call) (Fixture.instructions f)) in
  let effects i memory = (may_read i memory, may_write i memory) in
  check "a store writes" (effects store (location (v "slot")) = (false, true));
  check "only there" (effects store (location ~size:(Bytes 8) (v "slot")) = (false, false));
  check "the call reads its argument" (effects call (location (v "third")) = (true, false));
  check "and no more" (effects call (location (param f 1)) = (false, false))

let () = with_ir "alias: objects and offsets" @@ fun m f v ->
  let check_offset want p =
    let base, bytes = Alias_analysis.constant_offset p in
    check_string want (Printf.sprintf "%s %Ld" (Value.reference base) bytes) in
  check_value "%slot" (Alias_analysis.underlying_object (v "any"));
  check_value "%q" (Alias_analysis.underlying_object (v "on"));
  check_value "%round" (Alias_analysis.underlying_object (v "round"));
  check_offset "%slot 7" (v "before");
  check_offset "%any 0" (v "any");
  check_offset "%p 0" (param f 1);
  check_offset "@table 8" (operand (v "seven") 0);
  check_offset "@table 4" (Option.get (lookup_alias "second" m));
  check_offset "null 0" (const_null (type_of (v "slot")))

let () = with_ir "facts: known bits" @@ fun _ _ v ->
  let check_bits want name =
    let { Value_facts.zeros; ones } = Value_facts.known_bits (v name) ~at:(v name) in
    check_string want (Value.reference zeros ^ " " ^ Value.reference ones) in
  check_bits "14 1" "odd";
  check_bits "7 8" "third";
  check_bits "-1267650600228229401496703205376 0" "high";
  refused "Value_facts.known_bits" "an integer, a pointer" (fun () -> Value_facts.known_bits (v "root") ~at:(v "root"))

let () = with_ir "facts: ranges follow branches" @@ fun _ f v ->
  let x = param f 0 in
  check_range "full-set" (Value_facts.range x ~at:(v "same"));
  check_range "[0,10)" (Value_facts.range x ~at:(v "by_x"));
  check_range "empty-set" (Value_facts.range (v "self") ~at:(v "self"));
  check_range "[-1,0)" (Value_facts.range (v "small") ~at:(v "by_x"));
  (match Value_facts.range x ~at:(v "same") with
   | Range { signed = least, greatest; unsigned = zero, most; _ } ->
     check_strings [ "-2147483648"; "2147483647"; "0"; "-1" ] (List.map Value.reference [ least; greatest; zero; most ])
   | Empty -> fail "it is empty");
  [ v "same"; last "done" f ] |> List.iter (fun at ->
      refused "Value_facts.range" "not computed on every path" (fun () -> Value_facts.range (v "by_x") ~at))

let () = with_ir "facts: speculation" @@ fun _ _ v ->
  check_strings [ "by_three"; "local" ]
    (List.filter (fun name -> Value_facts.is_safe_to_speculate (v name)) [ "by_x"; "by_three"; "local"; "far"; "i" ]);
  check_bool true (Value_facts.is_safe_to_speculate ~at:(v "same") (v "local"))

let () = with_ir "facts: simplifying and folding change nothing" @@ fun m f v ->
  let before = string_of_llmodule m and is = check_option Value.reference in
  is "%x" (Value_facts.simplify (v "same"));
  is "none" (Value_facts.fold (v "same"));
  is "7" (Value_facts.fold (v "seven"));
  is "3.000000e+00" (Value_facts.fold (v "root"));
  List.iter (fun i -> is "none" (Value_facts.simplify i)) [ v "odd"; v "self"; last "done" f ];
  check_string before (string_of_llmodule m)

let () = with_ir "evolution: views" @@ fun _ f v ->
  let loop = the_loop f and of_name name = Scev.of_value f (v name) in
  (match Scev.view (of_name "i") with
   | Recurrence { start; steps = [ step ]; header; flags } ->
     check "it starts at 0" (Scev.view start = Constant (const_null (type_of (v "i"))));
     check_scev "2" step;
     check_blocks [ "loop" ] [ header ];
     check "it does not wrap" (flags = [ Nuw; Nsw; Nw ])
   | _ -> fail "it is no recurrence");
  check_scev "{0,+,2}<nuw><nsw><%loop>" (of_name "i");
  check_scev "{%x,+,0,+,2}<%loop>" (of_name "sum");
  check "equal expressions are one" (of_name "same" = Scev.of_value f (param f 0));
  check "a load is opaque" (Scev.view (of_name "got") = Unknown (v "got"));
  check_scev "poison" (of_name "self");
  Fixture.check_type "ptr" (Scev.type_of (of_name "q"));
  check_range "[0,19)" (Scev.signed_range (of_name "i"));
  check_range "[2,21)" (Scev.unsigned_range (of_name "next"));
  check_strings [ "odd" ] (List.filter (fun name -> Scev.is_invariant (of_name name) loop) [ "odd"; "i"; "got" ]);
  check_option Scev.to_string "(90 + %x)" (Scev.at_exit (of_name "more") loop);
  check_option Scev.to_string "none" (Scev.at_exit (of_name "got") loop);
  refused "Scalar_evolution.of_value" "an integer or a pointer" (fun () -> of_name "root")

let () = with_ir "evolution: counts and induction variables" @@ fun _ f v ->
  let loop = the_loop f in
  let show { Scev.phi; start; step } =
    String.concat " " [ value_name phi; Scev.to_string start; Scev.to_string step ] in
  check_strings [ "i 0 2"; "q %p 8" ] (List.map show (Scev.induction_variables loop));
  check_option string_of_int "10" (Scev.trip_count loop);
  set_operand (v "again") 1 (v "by_three");
  check_option string_of_int "none" (Scev.trip_count loop);
  check_option string_of_int "715827883" (Scev.max_trip_count loop);
  set_successor (last "loop" f) 0 (block "done" f);
  List.iter (fun name -> replace_all_uses_with (v name) (poison (type_of (v name))); delete_instruction (v name))
    [ "i"; "q"; "sum"; "real" ];
  refused "Scalar_evolution.trip_count" "no longer the header" (fun () -> Scev.trip_count loop);
  refused "Scalar_evolution.induction_variables" "no longer the header" (fun () -> Scev.induction_variables loop)

let () = test "evolution: a count is unsigned, and may not fit" @@ fun () ->
  let trips (ty, limit) =
    Printf.sprintf {|define void @f() {
      br label %%l
      l: %%i = phi %s [ 0, %%0 ], [ %%j, %%l ]  %%j = add %s %%i, 1  %%c = icmp ne %s %%j, %s
      br i1 %%c, label %%l, label %%e
      e: ret void }|} ty ty ty limit
    |> parse_f |> the_loop |> Scev.trip_count |> Option.fold ~none:"none" ~some:string_of_int in
  check_strings [ "256"; "4294967296"; "none"; "5"; "none" ]
    (List.map trips [ "i8", "0"; "i32", "0"; "i64", "0"; "i128", "5"; "i128", "18446744073709551620" ])

let () = with_ir "control: post-dominators and control dependence" @@ fun m f _ ->
  let open Post_dominators in
  let tree = compute f in
  check_blocks [ "done"; "dead" ] (roots tree);
  check_blocks [ "entry"; "loop" ] (children tree (block "done" f));
  check_option Fixture.block_name "loop" (immediate tree (block "ahead" f));
  check_bool true (post_dominates tree (block "done" f) (block "ahead" f));
  List.iter (fun name -> check_bool false (post_dominates tree (block name f) (block "entry" f))) [ "loop"; "dead" ];
  check_blocks [ "entry"; "loop" ] (frontier tree (block "loop" f));
  check_blocks [] (frontier tree (block "done" f));
  check_blocks [] (roots (compute (Fixture.find_function "look" m)))

let () = test "control: a preheader only leads to its loop" @@ fun () ->
  let preheader way_in =
    Printf.sprintf "define void @f(i1 %%c) { a: %s  b: br label %%b  e: ret void }" way_in
    |> parse_f |> the_loop |> Loop.preheader |> Option.fold ~none:"none" ~some:Fixture.block_name in
  check_strings [ "a"; "none"; "none"; "none"; "none" ] @@ List.map preheader
    [ "br label %b"; "br i1 %c, label %b, label %e"; "br i1 %c, label %b, label %b";
      "br label %b  unreached: br label %b"; {|callbr void asm "", ""() to label %b []|} ]

let () = with_ir "control: frequencies" @@ fun _ f _ ->
  let open Block_frequency in
  let check_near want got = check_string want (Printf.sprintf "%.3f" got) in
  check_near "0.750" (relative (block "ahead" f));
  check_near "0.000" (relative (block "dead" f));
  check_option Int64.to_string "75" (profile_count (block "ahead" f));
  check_near "0.250" (edge_probability (block "entry" f) (block "done" f));
  check_near "0.000" (edge_probability (block "entry" f) (block "loop" f));
  check_near "0.000" (edge_probability (block "done" f) (block "loop" f));
  global_clear_metadata f;
  check_option Int64.to_string "none" (profile_count (block "ahead" f))

let () =
  let text =
    {|declare <4 x i32> @llvm.wasm.dot(<8 x i16>, <8 x i16>)
      define void @f() {
        %known = call <4 x i32> @llvm.wasm.dot(<8 x i16> splat (i16 2), <8 x i16> splat (i16 3))
        %unknown = call <4 x i32> @llvm.wasm.dot(<8 x i16> splat (i16 2), <8 x i16> undef)
        ret void
      }|}
  in
  with_ir ~text "facts: an undefined lane is not read as a number" @@ fun _ _ v ->
  [ Value_facts.simplify; Value_facts.fold ] |> List.iter @@ fun replacement ->
  check "there is no answer" (replacement (v "unknown") = None);
  if Version.since 22 then check "known lanes are folded" (replacement (v "known") <> None)
