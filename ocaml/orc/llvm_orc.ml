open State
open Jit

type t = jit

module Dylib = Dylib
module Tracker = Tracker
module Signature = Signature
module Profiler = Raw.Profiler
include Define
include Call

let platform_dylib = "<Platform>"
let process_dylib = "<process>"

let start_engine level ~debug ~profiler ~dump_objects =
  let check directory =
    if not (Sys.file_exists directory && Sys.is_directory directory) then
      Fault.refuse Bad_string "%S is not a directory" directory
  in
  try
    Option.iter check dump_objects;
    Llvm_all_backends.initialize ();
    Raw.Engine.create level debug profiler dump_objects
  with e -> Fault.blame "create" e

let create ?(level = Llvm_target.CodeGenOptLevel.Default) ?(process_symbols = true) ?(debug = false) ?profiler
    ?dump_objects () =
  let engine = start_engine level ~debug ~profiler ~dump_objects in
  let triple, layout, _ = Raw.Engine.describe engine in
  let machine = Llvm_target.(TargetMachine.create ~triple (Target.by_triple triple)) in
  let jit =
    { engine; machine; layout; system = (platform_dylib :: if process_symbols then [ process_dylib ] else []);
      dylibs = Hashtbl.create 4; codes = Hashtbl.create 16; trampolines = Hashtbl.create 16; outside = new_life ();
      transform = None; linking = 0; last_id = 0 }
  in
  operation "create" jit @@ fun () ->
  Raw.Engine.add_process engine process_dylib;
  Raw.Engine.create_dylib engine trampolines_dylib;
  Raw.Engine.set_search_order engine [| trampolines_dylib; process_dylib |];
  ignore (Dylib.register jit "main");
  jit

let dispose jit =
  operation "dispose" jit @@ fun () ->
  Tracker.check_idle jit (Hashtbl.fold (fun _ code lives -> code.life :: lives) jit.codes [ jit.outside ]);
  kill_all jit (Dead, "the JIT was disposed of");
  Hashtbl.reset jit.codes;
  Hashtbl.reset jit.dylibs;
  Raw.Engine.dispose jit.engine

let triple jit = operation "triple" jit @@ fun () -> Llvm_target.TargetMachine.triple jit.machine
let data_layout jit = operation "data_layout" jit @@ fun () -> jit.layout

let global_prefix jit =
  operation "global_prefix" jit @@ fun () ->
  let _, _, prefix = Raw.Engine.describe jit.engine in
  prefix

let set_transform jit transform = operation "set_transform" jit @@ fun () -> jit.transform <- Some transform
