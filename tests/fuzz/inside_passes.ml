(* The sweep and the random tester again, from within passes and the callbacks around them. *)

open Llvm_passbuilder
open Shape

(* A fatal error within a pass spoils the run's machine too. *)
let machine =
  let kept = ref None in
  let is_usable machine = match Llvm_target.TargetMachine.cpu machine with _ -> true | exception Llvm.Misuse _ -> false in
  fun () ->
    if not (Option.fold ~none:false ~some:is_usable !kept) then kept := Some Machines.(machine x86);
    Option.get !kept

(* Runs [pipeline] on the world's module, where "local" and "whole" are a function pass and a module pass. *)
let run world ~prepare ~local ~whole pipeline =
  let options = create_passbuilder_options () in
  register_function_pass options "local" (fun f -> local f; false);
  register_module_pass options "whole" (fun m -> whole m; false);
  prepare options;
  World.unless_refused (fun () -> ignore (run_passes world.World.main pipeline (machine ()) options));
  World.unless_refused (fun () -> dispose_passbuilder_options options)

(* A handle whose value a later pass freed must raise. *)
let use_every_handle world =
  let use path read = List.iter (fun handle -> World.unless_refused (fun () -> ignore (read handle))) (World.all world path) in
  use "Llvm.llvalue" Llvm.value_name;
  use "Llvm.lldbgrecord" Llvm.dbg_record_location

(* Each gives [work] one turn, with passes before it, and with passes after it that use cached analyses. *)
let places : (World.t -> (unit -> unit) -> unit) list =
  let on_f work f = if Llvm.value_name f = "f" then work () in
  let warm = "require<memoryssa>,require<scalar-evolution>" and rest = "sroa,gvn,loop-mssa(licm),simplifycfg" in
  [ (fun world work ->
        run world ~prepare:ignore ~local:(on_f work) ~whole:ignore (Printf.sprintf "cgscc(function(%s,local,%s))" warm rest));
    (fun world work ->
       run world ~prepare:ignore ~local:ignore ~whole:(fun _ -> work ())
         (Printf.sprintf "function(%s),whole,function(%s),globaldce" warm rest));
    (fun world work ->
       let prepare options = register_before_pass options (fun name _ -> if name = "globaldce" then work ()) in
       run world ~prepare ~local:ignore ~whole:ignore (Printf.sprintf "function(%s),globaldce,function(%s)" warm rest)) ]

let sweep binding =
  let state = Random.State.make [| Hashtbl.hash binding.name |] and trial = Sweep.world_for binding in
  let draw = Search.usual state trial binding in
  let base = match Search.arguments state (Recipe.within trial) ~draw ~tries:5_000 binding with Ok (found, _) | Error found -> found in
  places |> List.iter @@ fun place ->
  let world = Sweep.world_for binding and has_run = ref false in
  let handles path = List.init (World.size world path) (fun index -> Recipe.Pick (Own, path, index)) in
  let call arguments = ignore (Calls.attempt (Recipe.within world) binding arguments) in
  let vary position shape =
    List.iter (fun item -> call (Search.replace position item base)) (Recipe.awkward ~handles ~usual:(draw position) shape)
  in
  (* What a function needs may leave the module unfinished. *)
  let is_valid = Llvm_analysis.verify_module world.main = None in
  place world (fun () -> has_run := true; call base; List.iteri vary binding.parameters);
  Harness.check "the pass ran" (!has_run || not is_valid);
  use_every_handle world;
  World.print_and_verify world;
  Stock.dispose world

let pipelines =
  [ "whole,function(local,sroa,local,instcombine,local),whole,globaldce,whole"; "default<O2>"; "default<O1>,whole";
    "cgscc(inline,function(local,gvn,local,simplifycfg)),whole,strip,local" ]

(* Spreads an episode's steps over the passes of a pipeline. Each also takes handles on what LLVM has made so far. *)
let in_pipeline state world count step =
  let left = ref count and one_in n = Random.State.int state n = 0 in
  let some_steps _ =
    if one_in 4 then World.unless_refused (fun () -> World.add_module world world.World.main);
    if one_in 4 then use_every_handle world;
    for _ = 0 to Random.State.int state (1 + (count / 8)) do if !left > 0 then (decr left; step ()) done
  in
  let prepare options =
    List.iter (fun point -> if one_in 2 then register_at_extension_point options point "local")
      [ Peephole; ScalarOptimizerLate; CGSCCOptimizerLate; VectorizerStart ];
    List.iter (fun point -> if one_in 2 then register_at_extension_point options point "whole")
      [ PipelineStart; OptimizerEarly; OptimizerLast ];
    if one_in 4 then register_after_pass options (fun _ _ ~changed:_ ~seconds:_ -> if one_in 10 then some_steps ())
  in
  run world ~prepare ~local:some_steps ~whole:some_steps (Recipe.choose state pipelines);
  use_every_handle world

(* Only with the oracle, which is chosen before the process starts. A quick run takes one function in ten. *)
let register () =
  if Sys.getenv_opt "LLVM_OCAML_ORACLE" <> None then begin
    let is_slow = Sys.getenv_opt "LLVM_OCAML_TEST_SLOW" <> None in
    let is_chosen index binding = is_slow || index mod 10 = 0 || Array.memq binding Random_calls.hazards in
    List.filteri is_chosen Bindings.all
    |> List.iter (fun binding -> Seclusion.test ("inside sweep " ^ binding.name) (fun () -> sweep binding));
    Random_calls.register ~name:"inside random" ~seeds:1 ~drive:in_pipeline ();
    Random_calls.(register ~name:"inside random analyses" ~seeds:1 ~topic:analyses) ~drive:in_pipeline ()
  end
