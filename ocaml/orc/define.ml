open State
open Jit

let defining name tracker jit f =
  operation name jit @@ fun () -> f (Tracker.or_default (Dylib.or_main jit None) tracker)
let earlier dylib name = Option.value (Hashtbl.find_opt dylib.symbols name) ~default:[]

(* A weak definition gives way to any other, unless code is already linked to it. *)
let check_free { dylib; _ } definitions =
  let check { Symbol.name; is_weak; _ } =
    if name = "" || String.contains name '\000' then Fault.refuse Bad_string "%S cannot name a symbol" name;
    match earlier dylib name with
    | [] | ({ is_weak = true; _ }, { stage = Waiting _ | Prepared _; _ }) :: _ -> ()
    | _ -> if not is_weak then Fault.refuse Bad_state "duplicate definition of %S in the dylib %S" name dylib.name
  in
  List.iter check definitions

let record ({ dylib = home; _ } as tracker) definitions stage =
  let code =
    { id = fresh_id home.jit; home; definitions; stage; life = new_life (); users = Hashtbl.create 1; needs = [];
      resources = []; hooks = []; storage = None }
  in
  let define ({ Symbol.name; is_weak; _ } as definition) =
    let others = earlier home name and entry = (definition, code) in
    Hashtbl.replace home.symbols name (if is_weak then others @ [ entry ] else entry :: others)
  in
  List.iter define definitions;
  Hashtbl.add home.jit.codes code.id code;
  tracker.members <- code :: tracker.members;
  code

let ir { jit; name; _ } (text, uses) = { uses; hand_over = (fun () -> Raw.Engine.add_ir jit.engine name text) }

(* IR that calls [closure], which is kept for as long as that IR is. *)
let record_glue ({ dylib; _ } as tracker) definitions ~uses closure glue =
  let resource, entry, address = Raw.Engine.add_closure dylib.jit.engine closure in
  let code = record tracker definitions (Prepared (ir dylib (glue (entry, address), uses))) in
  code.resources <- [ resource ];
  code

let record_module ({ dylib = { jit; _ } as dylib; _ } as tracker) definitions ~rename m =
  let id = fresh_id jit in
  let hooks = Source.hooks ~id m in
  let hook (_, _, name) = { Symbol.name; kind = Unknown; is_weak = false } in
  let source = Source.take ~id m in
  let prepare () =
    ir dylib (Source.prepare ~machine:jit.machine ~layout:jit.layout ~transform:jit.transform ~rename source)
  in
  let code = record tracker (List.rev_append (List.rev definitions) (List.map hook hooks)) (Waiting prepare) in
  code.hooks <- hooks

let checked_definitions ({ dylib = { jit = { machine; layout; _ }; _ }; _ } as tracker) m =
  Source.check ~machine ~layout m;
  let definitions = Symbol.definitions ~layout m in
  check_free tracker definitions;
  definitions

let add_module ?tracker jit m =
  defining "add_module" tracker jit @@ fun tracker ->
  record_module tracker (checked_definitions tracker m) ~rename:(fun _ -> None) m

(* Stands for a weak definition, which another may replace. *)
let weak_uses definitions =
  let use { Symbol.name; is_weak; _ } =
    if is_weak then Some { Symbol.needed = name; declared = Unknown; is_optional = true } else None
  in
  List.filter_map use definitions

(* The conventions that pass arguments in C's registers, which are those that a stub preserves. *)
let has_stub { Symbol.kind; _ } =
  let tail_convention = 18 in
  match kind with
  | Function { convention; _ } -> List.mem convention Llvm.CallConv.[ c; fast; tail_convention ]
  | Closure _ | Variable | Unknown -> false

let add_lazy_module ?tracker jit m =
  defining "add_lazy_module" tracker jit @@ fun tracker ->
  let functions, others = List.partition has_stub (checked_definitions tracker m) in
  let id = fresh_id jit and body_names = Hashtbl.create 16 in
  let body (f : Symbol.definition) =
    Hashtbl.add body_names f.name (Printf.sprintf "%s.body.%d" f.name id);
    { f with name = Hashtbl.find body_names f.name }
  in
  let bodies = Array.map body (Array.of_list functions) in
  record_module tracker (Array.to_list bodies @ others) ~rename:(Hashtbl.find_opt body_names) m;
  let stubs = ref None in
  let compile words =
    operation "add_lazy_module" jit @@ fun () ->
    let address, found = Link.address tracker.dylib bodies.(Int64.to_int words.(0)).name in
    Option.iter (fun (_, body) -> Link.depend (Option.get !stubs) ~on:body) found;
    address
  in
  let names = List.map (fun { Symbol.name; is_weak; _ } -> (name, is_weak)) functions in
  stubs := Some (record_glue tracker functions ~uses:(weak_uses functions) compile (Glue.lazy_stubs names))

let add_object ?tracker jit buffer =
  defining "add_object" tracker jit @@ fun tracker ->
  let bytes = Llvm.MemoryBuffer.as_string buffer in
  let sort (name, is_defined, is_weak) =
    if is_defined then Either.Left { Symbol.name; kind = Unknown; is_weak }
    else Either.Right { Symbol.needed = name; declared = Unknown; is_optional = is_weak }
  in
  let definitions, uses = List.partition_map sort (Raw.Engine.object_symbols jit.engine bytes) in
  check_free tracker definitions;
  let hand_over () = Raw.Engine.add_object jit.engine tracker.dylib.name bytes in
  ignore (record tracker definitions (Prepared { uses = weak_uses definitions @ uses; hand_over }))

let single tracker name kind =
  let definitions = [ { Symbol.name; kind; is_weak = false } ] in
  check_free tracker definitions;
  definitions

(* ORC gets an address at once: code generation may call it by a name that no IR shows, such as memcpy. *)
let record_address ({ dylib; _ } as tracker) name kind address =
  let definitions = single tracker name kind in
  let resource = Raw.Engine.add_address dylib.jit.engine dylib.name name address in
  let code = record tracker definitions Linked in
  code.resources <- [ resource ];
  code

let define_address ?tracker jit name address =
  defining "define_address" tracker jit @@ fun tracker ->
  ignore (record_address tracker name Unknown (Int64.of_nativeint address))

let define_bigarray ?tracker jit name array =
  defining "define_bigarray" tracker jit @@ fun tracker ->
  let array = Obj.repr array in
  (record_address tracker name Variable (Raw.Engine.bigarray_address array)).storage <- Some array

let define_closure ?tracker jit name signature f =
  defining "define_closure" tracker jit @@ fun tracker ->
  let shape = Signature.shape `Closure signature in
  let definitions = single tracker name (Closure shape) in
  ignore (record_glue tracker definitions ~uses:[] (Signature.export signature f) (Glue.closure shape ~name))
