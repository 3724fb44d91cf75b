type t = { host : Host.t; pipeline : string option; cache : Raw.Cache.t option }

type input = {
  bitcode : string;
  expectations : Symbol.expectations;
  tag : string Lazy.t;
  bodies : (string * string) list;
}

type output = { object_file : string; expectations : Symbol.expectations }

let host { host; _ } = host

let optimise m machine pipeline =
  let open Llvm_passbuilder in
  let options = create_passbuilder_options () in
  Fault.protect ~finally:(fun () -> dispose_passbuilder_options options) @@ fun () ->
  passbuilder_options_set_slp_vectorization options true;
  Result.iter_error (fun why -> raise (Fault.Failed why)) (run_passes m pipeline machine options)

let check_pipeline host pipeline =
  Source.with_text "" @@ fun m ->
  Host.adopt host m;
  try Host.with_machine host (fun machine -> optimise m machine pipeline)
  with Fault.Failed why -> Fault.refuse Bad_string "the pipeline %S cannot run: %s" pipeline why

let create host ~pipeline ~cache =
  let pipeline = if pipeline = Some "" then None else pipeline in
  Option.iter (check_pipeline host) pipeline;
  { host; pipeline; cache = Option.map (fun (folder, limit) -> Raw.Engine.open_cache folder limit) cache }

let apply host m transform =
  let definitions () = List.rev_map (Symbol.definition host) (Symbol.defined m) in
  let promised = definitions () and kept = Hashtbl.create 16 in
  transform m;
  Source.check host m;
  List.iter (fun { Symbol.name; kind; _ } -> Hashtbl.replace kept name kind) (definitions ());
  let check_kept { Symbol.name; kind; _ } =
    match (kind, Hashtbl.find_opt kept name) with
    | Function before, Some (Function after) when Shape.accepts after before && after.convention = before.convention ->
      ()
    | (Variable | Unknown), Some _ -> ()
    | _ -> Fault.refuse Bad_state "the transform removed %S, or changed its type" name
  in
  List.iter check_kept promised

let rename_bodies host m bodies =
  let names = Hashtbl.of_seq (List.to_seq bodies) in
  let rename global = Option.iter (Raw.Engine.rename_body global) (Hashtbl.find_opt names (Symbol.name host global)) in
  if bodies <> [] then List.iter rename (Symbol.defined m)

let generate { host; pipeline; _ } { bodies; _ } m =
  Host.with_machine host @@ fun machine ->
  Option.iter (optimise m machine) pipeline;
  Raw.Engine.check_compilable m machine;
  rename_bodies host m bodies;
  Raw.Engine.compile m machine

(* All that decides the code, apart from the versions and LLVM's options, which the cache adds. *)
let key { host; pipeline; _ } { tag; bodies; _ } bitcode =
  let open Llvm_target in
  let processor = Host.with_machine host (fun machine -> TargetMachine.[ cpu machine; features machine ]) in
  let level = match host.level with None -> "0" | Less -> "1" | Default -> "2" | Aggressive -> "3" in
  Array.of_list
    (processor
     @ [ bitcode; Option.value pipeline ~default:""; host.triple; level; string_of_bool host.for_jitlink;
         (if Lazy.is_val tag then Lazy.force tag else "") ]
     @ List.rev_map snd bodies)

let through_cache compiler input bitcode make =
  match compiler.cache with
  | None -> make ()
  | Some cache -> (
      let key = key compiler input (bitcode ()) in
      match Raw.Engine.find_cached cache key with
      | Some object_file -> object_file
      | None ->
        let object_file = make () in
        Raw.Engine.store_cached cache key object_file;
        object_file)

let compile ({ host; _ } as compiler) ({ bitcode; expectations; tag; _ } as input) ~transform =
  let with_module use = Source.with_module bitcode (fun m -> Source.normalise host ~tag m; use m) in
  match transform with
  | None ->
    let generate () = with_module (generate compiler input) in
    { expectations; object_file = through_cache compiler input (fun () -> bitcode) generate }
  | Some transform ->
    (* Nothing is known of a transform but its result, so that is the key. *)
    with_module @@ fun m ->
    apply host m transform;
    let expectations = Symbol.expectations host m and generate () = generate compiler input m in
    { expectations; object_file = through_cache compiler input (fun () -> Source.to_bitcode m) generate }
