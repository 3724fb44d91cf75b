open State
open Jit

let trampolines_dylib = "<trampolines>"

(* Functions of one shape share a trampoline, so redefining them adds none. *)
let trampoline jit callee call =
  match Hashtbl.find_opt jit.trampolines (callee, call) with
  | Some address -> address
  | None ->
    let name = Printf.sprintf "trampoline.%d" (fresh_id jit) in
    ignore (Raw.Engine.add_ir jit.engine trampolines_dylib (Glue.trampoline ?callee call ~name));
    let address = Raw.Engine.lookup jit.engine [| trampolines_dylib |] name in
    Hashtbl.add jit.trampolines (callee, call) address;
    address

let callee_shape name call : Symbol.kind -> Shape.t option = function
  | (Function shape | Closure shape) when Shape.accepts shape call -> Some shape
  | Function shape | Closure shape ->
    Fault.refuse Operand_type "%S has the type %s, but the signature is %s" name (Shape.to_string shape)
      (Shape.to_string call)
  | Variable -> Fault.refuse Wrong_kind "%S is a variable, not a function" name
  | Unknown -> None

let enter ~name ~release_lock ~trampoline ~address life words =
  match life.death with
  | Some (cause, why) ->
    raise
      (Llvm.Misuse { fn = "Llvm_orc.get_function"; cause; message = Printf.sprintf "%S cannot be called: %s" name why })
  | None -> (
      Atomic.incr life.running;
      match Raw.Engine.call trampoline address words release_lock with
      | result -> Atomic.decr life.running; result
      | exception e -> Atomic.decr life.running; raise e)

let import ~release_lock ({ jit; _ } as dylib) name signature =
  let call = Signature.shape `Compiled signature in
  let address, found = Link.address dylib name ~check:(fun kind -> ignore (callee_shape name call kind)) in
  if address = 0L then Fault.refuse Out_of_range "the address of %S is null" name;
  let life, kind = match found with Some ({ kind; _ }, code) -> (code.life, kind) | None -> (jit.outside, Unknown) in
  let trampoline = trampoline jit (callee_shape name call kind) call in
  Signature.import (fun words -> enter ~name ~release_lock ~trampoline ~address life words) signature

let get_function ?dylib ?(release_lock = false) jit name signature =
  operation "get_function" jit @@ fun () -> import ~release_lock (Dylib.or_main jit dylib) name signature

let lookup ?dylib jit name =
  operation "lookup" jit @@ fun () -> Int64.to_nativeint (fst (Link.address (Dylib.or_main jit dylib) name))

let run_hooks operation_name phase arrange ?dylib jit =
  let pending () =
    let dylib = Dylib.or_main jit dylib in
    let of_code code =
      let describe index ((of_phase, priority, name) as hook) =
        if of_phase = phase then Some ((priority, code.id, index), code, hook, name) else None
      in
      if code.home == dylib then List.filter_map Fun.id (List.mapi describe code.hooks) else []
    in
    List.concat_map of_code (List.of_seq (Hashtbl.to_seq_values jit.codes))
    |> List.sort (fun (x, _, _, _) (y, _, _, _) -> compare x y)
    |> List.map (fun (_, code, hook, name) ->
        (code, hook, import ~release_lock:false dylib name Signature.(void @-> returning void)))
  in
  let run (code, hook, call) =
    code.hooks <- List.filter (( <> ) hook) code.hooks;
    call ()
  in
  List.iter run (arrange (operation operation_name jit pending))

let run_constructors = run_hooks "run_constructors" Source.Constructors Fun.id
let run_destructors = run_hooks "run_destructors" Source.Destructors List.rev
