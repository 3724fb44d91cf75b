(* Callbacks around passes, their times, and their remarks. *)

open Llvm
open Llvm_passbuilder
open Harness
open Scene

let describe name (unit : PassUnit.t) =
  name ^ " on "
  ^
  match unit with
  | Module _ -> "the module"
  | Function f -> value_name f
  | Loop header -> "%" ^ Fixture.block_name header
  | Component functions -> "(" ^ String.concat " " (List.map value_name functions) ^ ")"
  | Deleted -> "nothing"

let remarks ?passes pipeline =
  let m = fresh () in
  snd (Llvm_remarks.collect ?passes (module_context m) (fun () -> run ignore pipeline m))

let pass_names remarks = List.sort_uniq compare (List.map (fun remark -> remark.Llvm_remarks.pass_name) remarks)

let register () =
  test "observe: callbacks come before and after each pass" (fun () ->
      let log note options =
        on_module ignore options;
        register_before_pass options (fun name unit -> note ("> " ^ describe name unit));
        register_after_pass options (fun name unit ~changed ~seconds:_ -> note (Printf.sprintf "< %s %b" (describe name unit) changed))
      in
      let m = Fixture.parse "define void @f() { %a = alloca i32 br label %l l: br i1 true, label %e, label %l e: ret void }" in
      check_strings
        [ "> mine on the module"; "< mine on the module false"; "> no-op-cgscc on (f)"; "< no-op-cgscc on (f) false";
          "> sroa on f"; "< sroa on f true"; "> loop-simplify on f"; "< loop-simplify on f false"; "> lcssa on f";
          "< lcssa on f false"; "> loop-deletion on %l"; "< loop-deletion on nothing true" ]
        (gathered (fun note -> run (log note) "mine,cgscc(no-op-cgscc),function(sroa,loop(loop-deletion))" m)));

  test "observe: each pass is timed" (fun () ->
      let time note options =
        on_module (fun _ -> Unix.sleepf 0.02) options;
        register_after_pass options (fun _ _ ~changed:_ ~seconds -> note (seconds >= 0.02))
      in
      check "the sleep was counted" (gathered (fun note -> run (time note) "mine" (fresh ())) = [ true ]));

  test "observe: a callback reads all through default<O2>, and cannot edit" (fun () ->
      let m = fresh () and plain = fresh () in
      let last = ref "" in
      run (fun o -> register_after_pass o (fun _ _ ~changed:_ ~seconds:_ -> last := string_of_llmodule m)) "default<O2>" m;
      run ignore "default<O2>" plain;
      check_string (string_of_llmodule plain) !last;
      let edit _ = function PassUnit.Function f -> set_value_name "h" f | _ -> () in
      check_raises [ "before the pass \"sroa\""; "only read" ] (fun () -> run (fun o -> register_before_pass o edit) "sroa" m);
      check_usable m);

  test "observe: -time-passes prints a report" (fun () ->
      parse_command_line_options [| "test"; "-time-passes" |];
      check_contains "SROAPass" (stderr_of (fun () -> run ignore "sroa" (fresh ())));
      parse_command_line_options [| "test"; "-time-passes=false" |];
      check_string "" (stderr_of (fun () -> run ignore "sroa" (fresh ()))));

  test "remarks: they come as data, for the chosen passes" (fun () ->
      check "several passes speak" (List.length (pass_names (remarks "default<O2>")) > 1);
      check_strings [] (pass_names (remarks ~passes:[ "in"; "(" ] "default<O2>"));
      check_strings [] (pass_names (remarks ~passes:[] "default<O2>"));
      let inlining = remarks ~passes:[ "inline" ] "default<O2>" in
      check_strings [ "inline" ] (pass_names inlining);
      let inlined = List.find (fun remark -> remark.Llvm_remarks.kind = Passed) inlining in
      check_string "f" inlined.function_name;
      check_contains "'twice' inlined into 'f'" (Llvm_remarks.message inlined));

  test "remarks: collecting ends with its work, however that ends" (fun () ->
      let c = create_context () in
      let collect work = Llvm_remarks.collect c work in
      Fixture.check_misuse "Llvm_remarks.collect" "already" (fun () -> collect (fun () -> collect ignore));
      check_int 0 (List.length (snd (collect ignore)));
      Fixture.check_misuse "Llvm_remarks.collect" "disposed" (fun () -> collect (fun () -> dispose_context c)));

  test "remarks: the handler gets only what -pass-remarks asks for" (fun () ->
      parse_command_line_options [| "test"; "-pass-remarks=inline" |];
      let m = fresh () in
      let heard =
        gathered (fun note ->
            set_diagnostic_handler (module_context m) (Some (fun remark -> note (Diagnostic.description remark)));
            run ignore "default<O2>" m)
      in
      check_int 1 (List.length heard);
      check_contains "'twice' inlined" (List.hd heard))
