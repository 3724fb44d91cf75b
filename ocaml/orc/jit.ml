open State

let fresh_id jit = jit.last_id <- jit.last_id + 1; jit.last_id

let kill_all jit death =
  Life.kill jit.outside death;
  Hashtbl.iter (fun _ code -> Life.kill code.life death) jit.codes

let exclusively jit f =
  Raw.Engine.lock jit.engine;
  match f () with
  | result -> Raw.Engine.unlock jit.engine; result
  | exception e -> Raw.Engine.unlock jit.engine; raise e

let poison jit reason =
  exclusively jit @@ fun () ->
  if jit.outside.death = None then kill_all jit (Fatal, "the JIT is unusable after a " ^ reason)

let locked jit f =
  exclusively jit @@ fun () ->
  Option.iter (fun (cause, why) -> Fault.refuse cause "%s" why) jit.outside.death;
  try f ()
  with Llvm.Misuse { cause = Fatal; message; _ } as e when Raw.Engine.is_poisoned jit.engine ->
    poison jit message;
    raise e

let operation name jit f = Fault.named name (fun () -> locked jit f)

let check_owner jit dylib =
  if dylib.jit != jit then Fault.refuse Wrong_context "the dylib %S belongs to another JIT" dylib.name
