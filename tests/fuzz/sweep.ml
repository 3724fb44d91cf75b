(* Calls every function with each awkward thing in each place, starting from arguments that it accepts. *)

open Shape
open Harness

(* Handles of these types die with their context or are disposed, so a dead one must be refused. *)
let mortal =
  [ "Llvm.llcontext"; "Llvm.llmodule"; "Llvm.lltype"; "Llvm.llvalue"; "Llvm.llbasicblock"; "Llvm.llbuilder";
    "Llvm.llmetadata"; "Llvm.llattribute"; "Llvm.lluse"; "Llvm.llmemorybuffer"; "Llvm_debuginfo.lldibuilder" ]

let sweep binding =
  let state = Random.State.make [| Hashtbl.hash binding.name |] in
  let own = ref (Stock.world ()) and foreign = Stock.world () and dead = Stock.world () in
  Stock.dispose dead;
  let world_of = function Recipe.Own -> !own | Foreign -> foreign | Dead -> dead in
  let renew () = World.print_and_verify !own; Stock.dispose !own; own := Stock.world () in
  let pick = Stock.pick_own state foreign in
  let rec accepted tries =
    let arguments = Stock.random_arguments state ~wild:false ~pick binding in
    match Calls.attempt world_of binding arguments with
    | Returned _ -> arguments
    | _ -> if tries = 0 then arguments else accepted (tries - 1)
  in
  let base = accepted (scaled 1000) in
  let handles path =
    let own = List.init (World.size foreign path) (fun index -> Recipe.Pick (Own, path, index)) in
    Recipe.Pick (Dead, path, 0) :: Pick (Foreign, path, 0) :: own
  in
  let vary position shape =
    renew ();
    let try_with n item =
      let arguments = List.mapi (fun i usual -> if i = position then item else usual) base in
      match (if n mod 32 = 1 then Calls.attempt_watched else Calls.attempt) world_of binding arguments, item with
      | Returned _, Pick (Dead, path, _) when List.mem path mortal ->
        fail "%s accepted a dead handle" (Calls.show world_of binding arguments)
      | Refused Fatal, _ -> renew ()
      | _ -> ()
    in
    List.iteri try_with (Recipe.awkward ~handles ~usual:(Recipe.random state ~pick ~wild:false) shape)
  in
  List.iteri vary binding.parameters;
  renew ()

let () =
  (* Found once here, and not again in each test's process. *)
  Calls.in_seclusion (fun () -> ignore (Lazy.force Stock.producers));
  List.iter (fun binding ->
      test binding.name @@ fun () ->
      check "its arguments can be made up, or it is in Calls.left_out" (List.for_all can_make binding.parameters);
      Calls.in_seclusion (fun () -> sweep binding))
    Calls.bindings;
  run "sweep"
