open State
open Jit

type t = tracker

let make dylib =
  let tracker = { key = fresh_id dylib.jit; dylib; members = []; is_removed = false } in
  Hashtbl.add dylib.trackers tracker.key tracker;
  tracker

let check jit tracker =
  check_owner jit tracker.dylib;
  if tracker.is_removed then Fault.refuse Dead "this tracker was removed"

let or_default dylib given =
  match (given, dylib.default) with
  | Some tracker, _ -> check dylib.jit tracker; tracker
  | None, Some tracker when not tracker.is_removed -> tracker
  | None, _ ->
    let tracker = make dylib in
    dylib.default <- Some tracker;
    tracker

let create dylib = operation "Tracker.create" dylib.jit @@ fun () -> make dylib
let default dylib = operation "Tracker.default" dylib.jit @@ fun () -> or_default dylib None

let close jit lives =
  if Job.is_inside jit (fun _ -> true) then Fault.refuse Busy "the JIT is running a transform or a generator";
  Life.close lives

(* All that is linked to [codes], however far, each with the one of [codes] that it reaches. *)
let dependants codes =
  let found = Hashtbl.create 16 and queue = Queue.create () in
  let reach origin code =
    if not (Hashtbl.mem found code.id) then (Hashtbl.add found code.id (code, origin); Queue.add (code, origin) queue)
  in
  List.iter (fun code -> reach code code) codes;
  while not (Queue.is_empty queue) do
    let code, origin = Queue.pop queue in
    Hashtbl.iter (fun _ user -> reach origin user) code.users
  done;
  List.of_seq (Hashtbl.to_seq_values found)

let mark_dead (code, origin) =
  let why =
    match origin.definitions with
    | { name; _ } :: _ when code != origin -> Printf.sprintf "it is linked to the code of %S, which was removed" name
    | _ -> "it was removed"
  in
  Life.kill code.life (Dead, Hidden.as_written why)

let forget ({ home; _ } as code) =
  List.iter (Table.undefine code) code.definitions;
  List.iter (fun needed -> Hashtbl.remove needed.users code.id) code.needs;
  Hashtbl.remove home.jit.codes code.id;
  code.needs <- [];
  code.stage <- Linked

let remove_all jit trackers =
  let codes = List.concat_map (fun tracker -> tracker.members) trackers in
  let doomed = dependants codes in
  close jit (List.rev_map (fun (code, _) -> code.life) doomed);
  List.iter mark_dead doomed;
  List.iter forget codes;
  let retire tracker =
    tracker.is_removed <- true;
    tracker.members <- [];
    Hashtbl.remove tracker.dylib.trackers tracker.key
  in
  List.iter retire trackers;
  Raw.Engine.remove jit.engine (Array.of_list (List.concat_map (fun code -> code.resources) codes))

let remove ({ dylib = { jit; _ }; _ } as tracker) =
  operation "Tracker.remove" jit @@ fun () ->
  check jit tracker;
  remove_all jit [ tracker ]

let transfer ({ dylib; _ } as tracker) ~into =
  operation "Tracker.transfer" dylib.jit @@ fun () ->
  List.iter (check dylib.jit) [ tracker; into ];
  if into.dylib != dylib then
    Fault.refuse Wrong_context "the trackers belong to the dylibs %S and %S" dylib.name into.dylib.name;
  let moved = tracker.members in
  tracker.members <- [];
  into.members <- List.rev_append moved into.members
