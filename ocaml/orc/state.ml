type jit = {
  engine : Raw.Engine.t;
  machine : Llvm_target.TargetMachine.t;
  layout : string;
  system : string list;
  dylibs : (string, dylib) Hashtbl.t;
  codes : (int, code) Hashtbl.t;
  trampolines : (Shape.t option * Shape.t, int64) Hashtbl.t;
  outside : life;
  mutable transform : (Llvm.llmodule -> unit) option;
  mutable linking : int;
  mutable last_id : int;
}

and dylib = {
  jit : jit;
  name : string;
  symbols : (string, (Symbol.definition * code) list) Hashtbl.t;
  mutable links : dylib list;
  mutable libraries : string list;
  mutable generators : (string -> unit) list;
  mutable generating : string list;
  trackers : (int, tracker) Hashtbl.t;
  mutable default : tracker option;
}

and tracker = { key : int; dylib : dylib; mutable members : code list; mutable is_removed : bool }

and code = {
  id : int;
  home : dylib;
  definitions : Symbol.definition list;
  life : life;
  users : (int, code) Hashtbl.t;
  mutable needs : code list;
  mutable stage : stage;
  mutable resources : int list;
  mutable hooks : (Source.phase * int * string) list;
  mutable storage : Obj.t option;
}

and stage =
  | Waiting of (unit -> prepared)
  | Preparing
  | Prepared of prepared
  | Linked

and prepared = { uses : Symbol.use list; hand_over : unit -> int }
and life = { running : int Atomic.t; mutable death : (Llvm.Cause.t * string) option }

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
    raise (Fault.blame name e)

let check_owner jit dylib =
  if dylib.jit != jit then Fault.refuse Wrong_context "the dylib %S belongs to another JIT" dylib.name
