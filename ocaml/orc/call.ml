open State
open Jit

(* How to call a symbol: with the signature's own IR types, or as C passes structs. *)
let way host name interface : Symbol.kind -> _ = function
  | (Function shape | Closure shape) when Shape.accepts shape (Glue.shape interface) -> `As_typed (Some shape)
  | (Function shape | Closure shape) when Glue.has_aggregate interface ->
    if Glue_abi.accepts host shape interface then `As_c
    else
      Fault.refuse Operand_type "%S has the type %s, but the signature is %s, which C passes as %s" name
        (Shape.to_string shape) (Shape.to_string (Glue.shape interface))
        (Shape.to_string (Glue_abi.shape host interface))
  | Function shape | Closure shape ->
    Fault.refuse Operand_type "%S has the type %s, but the signature is %s" name (Shape.to_string shape)
      (Shape.to_string (Glue.shape interface))
  | Variable -> Fault.refuse Wrong_kind "%S is a variable, not a function" name
  | Unknown when not (Glue.has_aggregate interface) -> `As_typed (Glue.variadic_callee interface)
  | Unknown when interface.fixed = None -> `As_c
  | Unknown -> Fault.refuse Unsupported "%S is variadic and has no IR, so it cannot take or return a struct" name

(* Functions of one shape share a trampoline, so redefining them adds none. *)
let compiled_trampoline jit callee interface glue =
  let key = (callee, Glue.shape interface) in
  match Hashtbl.find_opt jit.trampolines key with
  | Some address -> address
  | None ->
    let name = Printf.sprintf "trampoline.%d" (fresh_id jit) and dylib = Lazy.force jit.trampolines_dylib in
    ignore (Raw.Engine.add_ir jit.engine dylib (glue interface ~name));
    let address = Raw.Engine.lookup jit.engine [| dylib |] name in
    Hashtbl.add jit.trampolines key address;
    address

let trampoline jit interface = function
  | `As_c -> compiled_trampoline jit None interface (Glue_abi.trampoline (Compiler.host jit.compiler))
  | `As_typed callee -> (
      match Glue.ready_made ?callee interface with
      | Some address -> address
      | None -> compiled_trampoline jit callee interface (Glue.trampoline ?callee))

let import ~release_lock ({ jit; _ } as dylib) name signature =
  let interface = Signature.interface `Compiled signature in
  let way = way (Compiler.host jit.compiler) name interface in
  Link.with_address dylib name ~check:(fun kind -> ignore (way kind)) @@ fun address found ->
  if address = 0L then Fault.refuse Out_of_range "the address of %S is null" name;
  let life, kind = match found with Some ({ kind; _ }, code) -> (code.life, kind) | None -> (jit.outside, Unknown) in
  let trampoline = trampoline jit interface (way kind) and engine = jit.engine and name = Hidden.as_written name in
  Signature.import (fun words -> Life.call engine life ~name ~trampoline ~address ~release_lock words) signature

let searching name jit dylib f = Fault.named name (fun () -> f (locked jit (fun () -> Dylib.or_main jit dylib)))

let get_function ?dylib ?(release_lock = false) jit name signature =
  searching "get_function" jit dylib @@ fun dylib -> import ~release_lock dylib name signature

let lookup ?dylib jit name =
  searching "lookup" jit dylib @@ fun dylib ->
  Link.with_address dylib name (fun address _ -> Int64.to_nativeint address)

let pending_hooks phase dylib () =
  let of_code code =
    let describe index ((of_phase, priority, _) as hook) =
      if of_phase = phase then Some ((priority, code.id, index), (code, hook)) else None
    in
    if code.home == dylib then List.filter_map Fun.id (List.mapi describe code.hooks) else []
  in
  List.concat_map of_code (List.of_seq (Hashtbl.to_seq_values dylib.jit.codes))
  |> List.sort (fun (x, _) (y, _) -> compare x y)
  |> List.map snd

let run_hooks operation_name phase arrange ?dylib jit =
  let compiled dylib ((_, (_, _, name)) as hook) =
    (hook, import ~release_lock:false dylib name Signature.(void @-> returning void))
  in
  let claim (code, hook) () =
    let is_pending = List.mem hook code.hooks in
    code.hooks <- List.filter (( <> ) hook) code.hooks;
    is_pending
  in
  let hooks =
    searching operation_name jit dylib @@ fun dylib ->
    List.map (compiled dylib) (locked jit (pending_hooks phase dylib))
  in
  List.iter (fun (hook, call) -> if operation operation_name jit (claim hook) then call ()) (arrange hooks)

let run_constructors = run_hooks "run_constructors" Source.Constructors Fun.id
let run_destructors = run_hooks "run_destructors" Source.Destructors List.rev
