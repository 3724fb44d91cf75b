open State

let depend code ~on =
  if on != code && not (Hashtbl.mem on.users code.id) then begin
    Hashtbl.add on.users code.id code;
    code.needs <- on :: code.needs
  end

let in_force dylib name = Option.map List.hd (Hashtbl.find_opt dylib.symbols name)
let ask_orc dylib name = Raw.Engine.lookup dylib.jit.engine (Array.of_list (Dylib.search_order dylib)) name

let seek dylib name =
  match List.find_map (fun dylib -> in_force dylib name) (dylib :: dylib.links) with
  | Some found -> `Defined found
  | None -> ( match ask_orc dylib name with 0L -> `Missing | address -> `Outside address)

let find dylib name =
  let generate found (owner, generator) =
    match found with
    | `Missing when not (List.mem name owner.generating) ->
      let before = owner.generating in
      owner.generating <- name :: before;
      Fun.protect (fun () -> Fault.from_user generator name) ~finally:(fun () -> owner.generating <- before);
      seek dylib name
    | found -> found
  in
  let generators owner = List.map (fun generator -> (owner, generator)) owner.generators in
  List.fold_left generate (seek dylib name) (List.concat_map generators (dylib :: dylib.links))

let check_alive ({ Symbol.name; _ }, code) =
  Option.iter (fun (cause, why) -> Fault.refuse cause "%S cannot be used: %s" name why) code.life.death

(* A closure reads its arguments as its signature says, so its callers must agree. *)
let check_declaration { Symbol.needed; declared; _ } (defined : Symbol.kind) =
  match (defined, declared) with
  | Closure shape, Function call when not (call.is_var_arg || Shape.accepts shape call) ->
    Fault.refuse Operand_type "%S is declared as %s, but its closure is %s" needed (Shape.to_string call)
      (Shape.to_string shape)
  | _ -> ()

let is_made_by_linker name =
  List.exists (fun prefix -> String.starts_with ~prefix name) [ "_GLOBAL_OFFSET_TABLE_"; "__start_"; "__stop_" ]

(* The code that one use leads to. *)
let resolve ~user dylib ({ Symbol.needed; is_optional; _ } as use) =
  match find dylib needed with
  | `Defined ((definition, _) as found) -> check_alive found; check_declaration use definition.kind; Some found
  | `Missing when not (is_optional || is_made_by_linker needed) ->
    Fault.refuse Bad_state "the symbol %S is not defined, and %S needs it" needed user
  | `Missing | `Outside _ -> None

let prepare name code =
  match code.stage with
  | Linked -> None
  | Prepared prepared -> Some prepared
  | Preparing -> Fault.refuse Busy "the module of %S is being transformed" name
  | Waiting make as waiting -> (
      code.stage <- Preparing;
      match make () with
      | prepared -> code.stage <- Prepared prepared; Some prepared
      | exception e -> code.stage <- waiting; raise e)

(* The unlinked code that [root] reaches, each after what it needs. It changes nothing in ORC. *)
let plan root =
  let seen = Hashtbl.create 16 in
  let rec walk order = function
    | [] -> List.rev order
    | `Finish step :: rest -> walk (step :: order) rest
    | `Visit (_, code) :: rest when Hashtbl.mem seen code.id -> walk order rest
    | `Visit ({ Symbol.name; _ }, code) :: rest -> (
        Hashtbl.add seen code.id ();
        match prepare name code with
        | None -> walk order rest
        | Some { uses; _ } ->
          let needs = List.filter_map (resolve ~user:name code.home) uses in
          walk order
            (List.fold_left (fun work need -> `Visit need :: work) (`Finish (name, code, needs) :: rest) needs))
  in
  walk [] [ `Visit root ]

let hand_over (_, code, needs) =
  List.iter (fun (_, on) -> depend code ~on) needs;
  match code.stage with
  | Prepared { hand_over; _ } ->
    let resource = hand_over () in
    code.stage <- Linked;
    code.resources <- resource :: code.resources
  | Waiting _ | Preparing | Linked -> ()

let address ?(check = ignore) ({ jit; _ } as dylib) name =
  jit.linking <- jit.linking + 1;
  Fun.protect ~finally:(fun () -> jit.linking <- jit.linking - 1) @@ fun () ->
  match find dylib name with
  | `Missing -> Fault.refuse Bad_state "the symbol %S is not defined" name
  | `Outside address -> (address, None)
  | `Defined ((definition, code) as found) ->
    check_alive found;
    check definition.kind;
    let steps = plan found in
    List.iter hand_over steps;
    (* Left to itself, ORC would recurse as deep as the chain of modules is long. *)
    List.iter (fun (name, code, _) -> ignore (ask_orc code.home name)) steps;
    (ask_orc code.home name, Some found)
