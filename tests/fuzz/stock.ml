(* Worlds that hold a handle of every type that some function takes. *)

open Shape

let random_arguments state ~wild ~pick binding = List.map (Recipe.random state ~pick ~wild) binding.parameters

let pick_own state world path = Recipe.Pick (Own, path, Random.State.int state (World.size world path))

let is_ready world binding =
  List.for_all can_make binding.parameters
  && List.for_all (fun path -> World.size world path > 0) (List.concat_map handles binding.parameters)

let wanted = List.sort_uniq compare (List.concat_map (fun b -> List.concat_map handles b.parameters) Calls.bindings)

let replay calls =
  let world = World.create () in
  let repeat (binding, arguments) =
    match Calls.attempt (fun _ -> world) binding arguments with
    | Returned result -> Calls.keep world binding result
    | _ -> Harness.fail "%s did not succeed again" binding.name
  in
  List.iter repeat calls;
  world

(* Calls that make the types which [World.create] does not, found by trying. *)
let producers = lazy begin
  let state = Random.State.make [| 1 |] in
  let rec extend calls =
    let world = replay calls in
    let missing = List.filter (fun path -> World.size world path = 0) wanted in
    let rec search binding tries =
      let arguments = random_arguments state ~wild:false ~pick:(pick_own state world) binding and found = ref false in
      (match Calls.attempt (fun _ -> world) binding arguments with
       | Returned result -> iter_handles (fun path _ -> found := !found || List.mem path missing) binding.result result
       | _ -> ());
      if !found then Some (binding, arguments) else if tries = 0 then None else search binding (tries - 1)
    in
    let helps binding = is_ready world binding && List.exists (fun path -> List.mem path missing) (handles binding.result) in
    let call = List.find_map (fun binding -> search binding 3000) (List.filter helps Calls.bindings) in
    World.dispose world;
    match call with
    | Some call -> extend (calls @ [ call ])
    | None when missing = [] -> calls
    | None -> Harness.fail "nothing made a %s: add one to World.create" (String.concat ", " missing)
  in
  extend []
end

let world () = replay (Lazy.force producers)

(* Calls every function that is named for disposing on all that it could take. *)
let dispose world =
  let dispose_all binding =
    match binding.parameters with
    | [ Handle path ] when Harness.contains binding.name "dispose" ->
      for index = 0 to World.size world path - 1 do
        ignore (Calls.attempt (fun _ -> world) binding [ Pick (Own, path, index) ])
      done
    | _ -> ()
  in
  List.iter dispose_all Calls.bindings
