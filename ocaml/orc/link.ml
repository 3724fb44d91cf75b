open State
open Jit

let depend code ~on =
  if on != code && not (Hashtbl.mem on.users code.id) then begin
    Hashtbl.add on.users code.id code;
    code.needs <- on :: code.needs
  end

let ask_orc dylib name = Raw.Engine.lookup dylib.jit.engine (Array.of_list (Dylib.search_order dylib)) name

let seek dylib name =
  match Table.in_force dylib name with
  | Some found -> `Defined found
  | None -> ( match ask_orc dylib name with 0L -> `Missing | address -> `Outside address)

let check_alive ({ Symbol.name; _ }, code) =
  Option.iter (fun (cause, why) -> Fault.refuse cause "%S cannot be used: %s" name why) code.life.death

let read_object ?expectations { jit; name; _ } bytes =
  let definitions, uses = Symbol.of_object ?expectations (Raw.Engine.object_symbols jit.engine bytes) in
  (definitions, { uses; hand_over = (fun () -> Raw.Engine.add_object jit.engine name bytes) })

(* The first step, without the lock, runs generators and compiles. *)

let generate ({ jit; _ } as dylib) symbol =
  let run owner generator =
    let task = Generating { dylib = owner.name; symbol } in
    let is_needed () = match seek dylib symbol with `Missing -> not (Job.is_inside jit (( = ) task)) | _ -> false in
    Job.run jit task ~is_needed (fun job -> Job.call_user job (Fault.from_user generator) symbol)
  in
  List.iter (fun owner -> List.iter (run owner) owner.generators) (dylib :: dylib.links)

exception Contended

(* A transform may keep a target machine or the like, which another thread's call of it has just now. *)
let call_transform job transform m =
  try transform m with
  | Llvm.Misuse { cause = Busy; _ } when job.has_company -> raise Contended
  | e -> Fault.from_user raise e

let rec compile name ({ home = { jit; _ }; _ } as code) =
  let task = Compiling code.id and is_waiting () = match code.stage with Waiting _ -> true | _ -> false in
  let is_needed () =
    if Job.is_inside jit (( = ) task) then Fault.refuse Busy "the module of %S is being transformed" name;
    is_waiting ()
  in
  let finish { Compiler.object_file; expectations } () =
    if is_waiting () then begin
      let definitions, prepared = read_object ~expectations code.home object_file in
      Table.settle code definitions;
      code.stage <- Prepared prepared
    end
  in
  let work job =
    let transform = Option.map (fun transform -> Job.call_user job (call_transform job transform)) jit.transform in
    match code.stage with
    | Waiting make -> locked jit (finish (make ~transform))
    | Prepared _ | Linked -> ()
  in
  try Job.run jit task ~is_needed work with
  | Contended -> Job.await_others jit; compile name code
  | Fault.Failed why -> Fault.refuse Bad_state "Failed to compile %S: %s" name why
  | Llvm.Misuse { cause = Fatal; message; _ } as e -> poison jit message; raise e

let compile_all ~check ({ jit; _ } as dylib) name =
  let seen = Hashtbl.create 16 in
  let unseen check dylib name () =
    match Table.in_force dylib name with
    | Some ((definition, code) as found) when not (Hashtbl.mem seen code.id) ->
      check_alive found;
      check definition.kind;
      Hashtbl.add seen code.id ();
      Some code
    | _ -> None
  in
  let rec visit check = function
    | [] -> ()
    | (dylib, name) :: rest ->
      generate dylib name;
      let needs code =
        compile name code;
        match code.stage with
        | Prepared { uses; _ } -> List.rev_map (fun { Symbol.needed; _ } -> (code.home, needed)) uses
        | Waiting _ | Linked -> []
      in
      let more = Option.fold (locked jit (unseen check dylib name)) ~none:[] ~some:needs in
      visit ignore (List.rev_append more rest)
  in
  visit check [ (dylib, name) ]

(* The second step links, under the lock. *)

(* Code was added since the first step. *)
exception Uncompiled

let renaming dylib name =
  Table.renamed dylib name
  |> Option.map
    (Printf.sprintf
       "; %S is defined: define_function renames a function whose name is taken, so give the declaration its body \
        with append_block")

(* The code that one use leads to. *)
let resolve ~user dylib ({ Symbol.needed; is_optional; _ } as use) =
  match seek dylib needed with
  | `Defined ((definition, _) as found) ->
    check_alive found;
    Agreement.check (Compiler.host dylib.jit.compiler) ~user use definition.kind;
    Some found
  | `Missing when not (is_optional || Symbol.is_made_by_linker needed) ->
    Fault.refuse Bad_state "the symbol %S is not defined, and %S needs it%s" needed user
      (Option.value (renaming dylib needed) ~default:"")
  | `Missing | `Outside _ -> None

(* The unlinked code that [root] reaches, each after what it needs. It changes nothing in ORC. *)
let plan root =
  let seen = Hashtbl.create 16 in
  let rec walk order = function
    | [] -> List.rev order
    | `Finish step :: rest -> walk (step :: order) rest
    | `Visit (_, code) :: rest when Hashtbl.mem seen code.id -> walk order rest
    | `Visit ({ Symbol.name; _ }, code) :: rest -> (
        Hashtbl.add seen code.id ();
        match code.stage with
        | Linked -> walk order rest
        | Waiting _ -> raise Uncompiled
        | Prepared { uses; _ } ->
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
  | Waiting _ | Linked -> ()

let link ~check dylib name use () =
  match seek dylib name with
  | `Missing ->
    let default = "; it needs a definition that is not internal or private, in a module that was added to the JIT" in
    Fault.refuse Bad_state "the symbol %S is not defined%s" name (Option.value (renaming dylib name) ~default)
  | `Outside address -> use address None
  | `Defined ((definition, code) as found) ->
    check_alive found;
    check definition.kind;
    let steps = plan found in
    List.iter hand_over steps;
    (* Left to itself, ORC would recurse as deep as the chain of modules is long. *)
    List.iter (fun (name, code, _) -> ignore (ask_orc code.home name)) steps;
    use (ask_orc code.home name) (Some found)

let rec with_address ?(check = ignore) dylib name use =
  compile_all ~check dylib name;
  try locked dylib.jit (link ~check dylib name use) with Uncompiled -> with_address ~check dylib name use
