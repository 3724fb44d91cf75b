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

let check_directory directory =
  if not (Sys.file_exists directory && Sys.is_directory directory) then
    Fault.refuse Bad_string "%S is not a directory" directory

let new_trampolines_dylib engine =
  let name = "<trampolines>" in
  Raw.Engine.create_dylib engine name;
  Raw.Engine.set_search_order engine [| name; process_dylib |];
  name

let create ?(level = Llvm_target.CodeGenOptLevel.Default) ?(process_symbols = true) ?(debug = false) ?profiler
    ?dump_objects ?pipeline ?cache ?(cache_limit = 256 lsl 20) () =
  Fault.named "create" @@ fun () ->
  Option.iter check_directory dump_objects;
  if cache_limit < 0 then Fault.refuse Out_of_range "the cache's limit, %d, is negative" cache_limit;
  Llvm_all_backends.initialize ();
  let engine = Raw.Engine.create level debug profiler dump_objects in
  let triple, layout, prefix = Raw.Engine.describe engine in
  let host = { Host.triple; layout; prefix; level; for_jitlink = profiler = None } in
  let compiler =
    try Compiler.create host ~pipeline ~cache:(Option.map (fun folder -> (folder, cache_limit)) cache)
    with e -> Raw.Engine.dispose engine; raise e
  in
  let jit =
    { engine; compiler; system = (platform_dylib :: if process_symbols then [ process_dylib ] else []);
      dylibs = Hashtbl.create 4; codes = Hashtbl.create 16; trampolines = Hashtbl.create 16;
      trampolines_dylib = lazy (new_trampolines_dylib engine); copies = Hashtbl.create 1; outside = Life.create ();
      transform = None; jobs = []; last_id = 0 }
  in
  Raw.Engine.add_process engine process_dylib;
  ignore (Dylib.register jit "main");
  jit

let dispose jit =
  operation "dispose" jit @@ fun () ->
  Tracker.close jit (Hashtbl.fold (fun _ code lives -> code.life :: lives) jit.codes [ jit.outside ]);
  kill_all jit (Dead, "the JIT was disposed of");
  Hashtbl.reset jit.codes;
  Hashtbl.reset jit.dylibs;
  Raw.Engine.dispose jit.engine

let of_host name read jit = operation name jit @@ fun () -> read (Compiler.host jit.compiler)
let triple = of_host "triple" (fun host -> host.triple)
let data_layout = of_host "data_layout" (fun host -> host.layout)
let global_prefix = of_host "global_prefix" (fun host -> host.prefix)
let target_machine = of_host "target_machine" Host.new_machine
let set_transform jit transform = operation "set_transform" jit @@ fun () -> jit.transform <- Some transform
