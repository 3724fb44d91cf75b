(* Passes that go wrong. *)

open Llvm
open Llvm_passbuilder
open Harness
open Fixture
open Scene

exception Mine of int

let raises parts prepare pipeline =
  let m = fresh () in
  check_raises parts (fun () -> run prepare pipeline m);
  check_usable m

let behead f = iter_blocks (fun block -> Option.iter delete_instruction (block_terminator block)) f

(* The edit raises in the pass, and changes nothing. *)
let refused prepare edit =
  let m = fresh () in
  let before = string_of_llmodule m in
  check_raises [ "Misuse"; "\"mine\"" ] (fun () -> run (prepare edit) "mine,default<O2>" m);
  check_string before (string_of_llmodule m);
  check_usable m

let register () =
  test "mistake: an exception comes out of the run, and no later pass runs" (fun () ->
      let m = fresh () and runs = ref 0 in
      let before = string_of_llmodule m in
      (match run (on_functions (fun _ -> incr runs; raise (Mine 3))) "function(mine,sroa),default<O2>" m with
       | () -> fail "it returned"
       | exception Mine n -> check_int 3 n);
      check_int 1 !runs;
      check_string before (string_of_llmodule m);
      check_usable m);

  test "mistake: invalid IR raises and names the pass, wherever it runs" (fun () ->
      let parts = [ "Llvm_passbuilder.run_passes"; "\"mine\""; "invalid" ] in
      let verifying options = passbuilder_options_set_verify_each options true in
      raises parts (on "f" behead) "function(mine,loop(indvars),verify),default<O2>";
      raises parts (both verifying (on "f" behead)) "cgscc(devirt<2>(inline,function(sroa,mine,loop(indvars))))";
      raises parts (on_module (fun m -> behead (find_function "f" m))) "mine,always-inline,verify,default<O2>";
      List.iter (fun point -> raises parts (at point (on "f" behead)) "default<O2>")
        [ PipelineStart; Peephole; CGSCCOptimizerLate; ScalarOptimizerLate; VectorizerStart; OptimizerLast ]);

  test "mistake: an exception half way through an edit comes out as it is" (fun () ->
      raises [ "Mine" ] (at ScalarOptimizerLate (on "f" (fun f -> behead f; raise (Mine 1)))) "default<O2>");

  test "mistake: so do a lost body, a loose user and an invalid variable" (fun () ->
      raises [ "\"mine\""; "lost its body" ] (on "g" (fun g -> delete_block (entry_block g))) "mine,instcombine";
      raises [ "\"mine\""; "in no function" ]
        (on "g" (fun g -> ignore (instr_clone (find_instruction "doubled" (sibling "f" g))))) "mine,default<O2>";
      let spoil g = set_linkage Appending (find_global "total" (global_parent g)) in
      raises [ "\"mine\""; "invalid" ] (on "g" spoil) "mine");

  test "mistake: a pass cannot dispose what it runs on" (fun () ->
      List.iter (refused on_module)
        [ dispose_module; (fun m -> dispose_context (module_context m));
          (fun m -> Llvm_linker.link_modules (create_module (module_context m) "other") m) ];
      List.iter (refused (on "g")) [ delete_function; (fun g -> dispose_module (global_parent g)) ]);

  test "mistake: a function pass cannot edit another function" (fun () ->
      let context f = type_context (type_of f) in
      List.iter (fun edit -> refused (on "g") (fun g -> edit (sibling "f" g)))
        [ behead; delete_function; set_linkage Internal; set_value_name "h"; (fun f -> set_value_name "m" (param f 0));
          (fun f -> ignore (build_freeze (param f 0) "" (at_start f)));
          (fun f -> set_operand (find_instruction "next" f) 1 (i32 f 2));
          (fun f -> ignore (append_block (context f) "" f));
          (fun f -> ignore (append_block (context f) "" (sibling "log" f)));
          (fun f -> replace_all_uses_with (sibling "log" f) (sibling "g" f));
          (fun f -> delete_global (find_global "total" (global_parent f)));
          (fun f -> ignore (Llvm_transform_utils.inline_call (find_instruction "doubled" f)));
          (fun f -> ignore (Llvm_transform_utils.split_block (find_instruction "next" f)));
          (fun f -> ignore (Llvm_transform_utils.clone_function (sibling "g" f)));
          (fun f -> move_block_after (entry_block f) (entry_block (sibling "g" f)));
          (fun f -> ignore (define_function "new" (global_value_type f) (global_parent f)));
          (fun f -> run ignore "globaldce" (global_parent f));
          (fun f -> ignore (run_passes_on_function f "gvn" (machine ()) (create_passbuilder_options ()))) ]);

  test "mistake: in the inliner's walk, a new call of a function that may be gone raises" (fun () ->
      let call_twice g = call (sibling "twice" g) [| i32 g 1 |] (at_start g) in
      raises [ "\"mine\""; "call graph"; "@twice" ] (on "g" call_twice) "cgscc(inline,function(mine))";
      let call_g twice = call (sibling "g" twice) [||] (at_start twice) in
      raises [ "\"mine\""; "call graph"; "@g" ] (on "twice" call_g) "cgscc(inline,function(mine))";
      let m = fresh () in
      run (on "g" call_twice) "cgscc(function-attrs),function(mine),cgscc(inline)" m;
      check_valid m);

  test "mistake: nor may a global refer to a function that the inliner will free" (fun () ->
      let refused refer =
        let m = fresh () in
        let slot = define_global "slot" (const_null (pointer_type (module_context m))) m in
        let pass g = refer m slot (sibling "twice" g) in
        check_raises [ "\"mine\""; "call graph"; "@twice" ] (fun () ->
            run (on "g" pass) "cgscc(inline,function(mine))" m);
        check_valid m;
        check "no global is added" (global_succ slot = At_end m)
      in
      refused (fun _ slot twice -> set_initializer twice slot);
      refused (fun m _ twice -> ignore (define_global "table" (const_array (type_of twice) [| twice |]) m));
      refused (fun m _ twice -> ignore (add_alias m (global_value_type twice) 0 twice "alias"));
      refused (fun m _ twice -> Llvm_transform_utils.append_to_used [ twice ] m);
      refused (fun _ _ twice -> Llvm_transform_utils.append_to_constructors twice));

  test "mistake: the options of the run are busy" (fun () ->
      raises [ "busy" ] (fun options -> on_module (fun _ -> dispose_passbuilder_options options) options) "mine");

  test "mistake: a name that no pipeline could use is refused" (fun () ->
      let refuse part name =
        check_misuse "Llvm_passbuilder.register_module_pass" part (fun () ->
            register_module_pass (create_passbuilder_options ()) name (fun _ -> false))
      in
      List.iter (refuse "cannot name a pass") [ ""; "a,b"; "a b"; "f(x)" ];
      List.iter (refuse "LLVM has a pass") [ "sroa"; "globaldce"; "ModuleToFunctionPassAdaptor" ])
