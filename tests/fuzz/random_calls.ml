(* Long seeded sequences of calls, whose results feed later ones. LLVM_OCAML_SEEDS=FIRST-LAST chooses the
   sequences; each makes at least [calls_per_seed] calls. *)

open Shape
open Harness

let calls_per_seed = 2000
let bindings = Array.of_list Calls.bindings

(* The calls that free or move things, which are few in the interface and matter most. *)
let hazards =
  let words = [ "delete_"; "remove_"; "replace_"; "move_"; "set_operand"; "clone"; "position"; "insert_"; "incoming" ] in
  Array.of_list (List.filter (fun binding -> List.exists (contains binding.name) words) Calls.bindings)

let sequence seed =
  let state = Random.State.make [| seed |] in
  let one_in n = Random.State.int state n = 0 in
  let any items = items.(Random.State.int state (Array.length items)) in
  let own = ref (Stock.world ()) and foreign = Stock.world () in
  let world_of = function Recipe.Own -> !own | Foreign | Dead -> foreign in
  let pick path =
    let size = World.size !own path in
    if one_in 200 then Recipe.Pick (Foreign, path, 0)
    else if one_in 3 then Pick (Own, path, size - 1 - Random.State.int state (min size 8))
    else Stock.pick_own state !own path
  in
  let made = ref 0 in
  let rec call binding tries =
    incr made;
    let arguments = Stock.random_arguments state ~wild:true ~pick binding in
    match (if one_in 100 then Calls.attempt_watched else Calls.attempt) world_of binding arguments with
    | Returned result -> Calls.keep !own binding result
    | _ -> if tries > 0 then call binding (tries - 1)
  in
  let named name = List.find (fun binding -> binding.name = name) Calls.bindings in
  (* Random edits soon make a module invalid, so passes mostly meet one that has just been read. *)
  let rewrite_fresh_module () =
    World.unless_refused @@ fun () ->
    let m = Fixture.parse ~context:!own.context World.sample in
    World.add_module !own m;
    for _ = 1 to Random.State.int state 8 do call (any hazards) 3 done;
    let options = Llvm_passbuilder.create_passbuilder_options () in
    let pipeline = any [| "default<O2>"; "globaldce"; "function(mem2reg,dce,simplifycfg)"; "strip" |] in
    ignore (Llvm_passbuilder.run_passes m pipeline (World.machine ()) options)
  in
  while !made < calls_per_seed do
    (match Random.State.int state 400 with
     | 0 -> Gc.full_major ()
     | 1 | 2 -> World.print_and_verify !own
     | 3 | 4 -> rewrite_fresh_module ()
     | 5 -> call (named "Llvm_linker.link_modules") 3
     | n when n < 100 -> call (any hazards) 3
     | _ -> call (any bindings) 3);
    match Llvm.module_context !own.main with
    | _ -> ()
    | exception Llvm.Misuse _ -> World.print_and_verify !own; Stock.dispose !own; own := Stock.world ()
  done;
  List.iter World.print_and_verify [ !own; foreign ];
  List.iter (if one_in 2 then Stock.dispose else World.dispose) [ !own; foreign ];
  Gc.full_major ()

let () =
  let first, last =
    match Sys.getenv_opt "LLVM_OCAML_SEEDS" with
    | Some range -> Scanf.sscanf range "%d-%d" (fun first last -> (first, last))
    | None -> (1, scaled 40)
  in
  Calls.in_seclusion (fun () -> ignore (Lazy.force Stock.producers));
  for seed = first to last do
    test (Printf.sprintf "seed %d." seed) (fun () -> Calls.in_seclusion (fun () -> sequence seed))
  done;
  run "random"
