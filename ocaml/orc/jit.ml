open State

let new_life () = { running = Atomic.make 0; death = None }
let fresh_id jit = jit.last_id <- jit.last_id + 1; jit.last_id

let kill_all jit death =
  jit.outside.death <- Some death;
  Hashtbl.iter (fun _ code -> code.life.death <- Some death) jit.codes

let operation name jit f =
  let checked () =
    Option.iter (fun (cause, why) -> Fault.refuse cause "%s" why) jit.outside.death;
    f ()
  in
  Raw.Engine.lock jit.engine;
  match checked () with
  | result -> Raw.Engine.unlock jit.engine; result
  | exception e ->
    Raw.Engine.unlock jit.engine;
    (match e with
     | Llvm.Misuse { cause = Fatal; _ } when Raw.Engine.is_poisoned jit.engine ->
       kill_all jit (Fatal, "the JIT is unusable after a fatal error in LLVM")
     | _ -> ());
    Fault.blame name e

let check_owner jit dylib =
  if dylib.jit != jit then Fault.refuse Wrong_context "the dylib %S belongs to another JIT" dylib.name
