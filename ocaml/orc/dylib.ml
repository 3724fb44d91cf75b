open State
open Jit

type t = dylib

let search_order dylib = List.map (fun { name; _ } -> name) (dylib :: dylib.links) @ dylib.libraries @ dylib.jit.system
let relink dylib = Raw.Engine.set_search_order dylib.jit.engine (Array.of_list (search_order dylib))

let register jit name =
  let dylib =
    { jit; name; symbols = Hashtbl.create 16; links = []; libraries = []; generators = [];
      trackers = Hashtbl.create 16; default = None }
  in
  relink dylib;
  Hashtbl.add jit.dylibs name dylib;
  dylib

let or_main jit = function
  | Some dylib -> check_owner jit dylib; dylib
  | None -> Hashtbl.find jit.dylibs "main"

let main jit = operation "Dylib.main" jit @@ fun () -> or_main jit None
let find jit name = operation "Dylib.find" jit @@ fun () -> Hashtbl.find_opt jit.dylibs name
let name dylib = operation "Dylib.name" dylib.jit @@ fun () -> dylib.name

let create jit name =
  operation "Dylib.create" jit @@ fun () ->
  Raw.Engine.create_dylib jit.engine name;
  register jit name

let set_link_order dylib others =
  operation "Dylib.set_link_order" dylib.jit @@ fun () ->
  List.iter (check_owner dylib.jit) others;
  dylib.links <- others;
  relink dylib

(* A library has a dylib of its own, so that its names never clash with the user's. *)
let load name add_library ({ jit; _ } as dylib) path =
  operation name jit @@ fun () ->
  let library = Printf.sprintf "<library %d>" (fresh_id jit) in
  add_library jit.engine library path;
  Raw.Engine.set_search_order jit.engine (Array.of_list (library :: jit.system));
  dylib.libraries <- dylib.libraries @ [ library ];
  relink dylib

let load_shared_library = load "Dylib.load_shared_library" Raw.Engine.add_shared_library
let load_static_library = load "Dylib.load_static_library" Raw.Engine.add_static_library

let add_generator dylib generate =
  operation "Dylib.add_generator" dylib.jit @@ fun () -> dylib.generators <- dylib.generators @ [ generate ]

let clear dylib =
  operation "Dylib.clear" dylib.jit @@ fun () ->
  Tracker.remove_all dylib.jit (List.of_seq (Hashtbl.to_seq_values dylib.trackers))
