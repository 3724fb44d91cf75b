open State
open Jit

let under tracker jit f = locked jit (fun () -> f (Tracker.or_default (Dylib.or_main jit None) tracker))
let defining name tracker jit f = Fault.named name (fun () -> under tracker jit f)

let record ?(resources = []) ?(hooks = []) ({ dylib = home; _ } as tracker) definitions stage =
  let code =
    { id = fresh_id home.jit; home; definitions; stage; life = Life.create (); users = Hashtbl.create 1; needs = [];
      resources; hooks }
  in
  List.iter (Table.define code) definitions;
  Hashtbl.add home.jit.codes code.id code;
  tracker.members <- code :: tracker.members;
  code

let add ?resources ?hooks tracker definitions stage = ignore (record ?resources ?hooks tracker definitions stage)

(* It sets a module's hidden names apart from any other's, and is the same in each run, as the cache needs. *)
let new_tag jit bitcode =
  let digest = Digest.string bitcode in
  locked jit @@ fun () ->
  let earlier = Option.value (Hashtbl.find_opt jit.copies digest) ~default:0 in
  Hashtbl.replace jit.copies digest (earlier + 1);
  Printf.sprintf "%s_%d" (Digest.to_hex digest) earlier

let assembly_definitions jit m =
  match Llvm.module_inline_asm m with
  | "" -> []
  | text -> fst (Symbol.of_object (locked jit (fun () -> Raw.Engine.assembly_symbols jit.engine text)))

(* [describe] reads [m] without the lock. It gives the module's symbols, and how to record it. *)
let adding name tracker jit m describe =
  Fault.named name @@ fun () ->
  under tracker jit ignore;
  let host = Compiler.host jit.compiler in
  Source.check host m;
  let bitcode = Source.to_bitcode m in
  let tag = lazy (new_tag jit bitcode) in
  let definitions, commit = describe host bitcode ~tag (Source.hooks m ~tag) (Symbol.expectations host m) in
  under tracker jit @@ fun tracker ->
  Table.check_free tracker.dylib definitions;
  Llvm.dispose_module m;
  commit tracker

let add_module ?tracker jit m =
  adding "add_module" tracker jit m @@ fun host bitcode ~tag hooks expectations ->
  let hook (_, _, name) = { Symbol.name; kind = Unknown; is_weak = false } in
  let definitions =
    List.rev_append (List.rev_map (Symbol.definition host) (Symbol.defined m))
      (assembly_definitions jit m @ List.map hook hooks)
  in
  let compile = Compiler.compile jit.compiler { bitcode; expectations; tag; bodies = [] } in
  (definitions, fun tracker -> add ~hooks tracker definitions (Waiting compile))

(* Few enough for the short jumps of any processor. *)
let stubs_in_a_block = 4096

(* Defines each function as a stub, which its first call binds to the symbol [body name]. *)
let record_stubs ({ dylib = { jit; _ } as dylib; _ } as tracker) ~body functions =
  let stubs = ref [||] in
  let resolve words =
    let index = Int64.to_int words.(0) in
    Fault.named "add_lazy_module" @@ fun () ->
    Link.with_address dylib (body functions.(index).Symbol.name) @@ fun address found ->
    Option.iter (fun (_, code) -> Link.depend !stubs.(index) ~on:code) found;
    address
  in
  let resource, addresses = Raw.Engine.add_stubs jit.engine (Array.length functions) resolve in
  let stub (definition : Symbol.definition) address =
    let hand_over () = Raw.Engine.add_address jit.engine dylib.name definition.name address in
    record tracker [ definition ] (Prepared { uses = []; hand_over })
  in
  add ~resources:[ resource ] tracker [] Linked;
  stubs := Array.map2 stub functions addresses

let add_lazy_module ?tracker jit m =
  adding "add_lazy_module" tracker jit m @@ fun host bitcode ~tag hooks expectations ->
  let body = Hidden.name ~tag:(Lazy.force tag) in
  let parts =
    Source.with_module bitcode (fun m -> Source.normalise host ~tag m; Parts.split host ~tag:(Lazy.force tag) m)
  in
  (* A module that has assembly is one part. *)
  let in_assembly = assembly_definitions jit m in
  let record_part tracker { Parts.direct; stubbed; bitcode } =
    let bodies = List.rev_map (fun { Symbol.name; _ } -> (name, body name)) stubbed in
    let compile ~transform =
      Compiler.compile jit.compiler { bitcode = bitcode (); expectations; tag; bodies } ~transform
    in
    let of_body (_, name) = { Symbol.name; kind = Unknown; is_weak = false } in
    add tracker (List.rev_append (List.rev_map of_body bodies) (in_assembly @ direct)) (Waiting compile)
  in
  let functions = Array.of_list (List.concat_map (fun { Parts.stubbed; _ } -> stubbed) parts) in
  let commit tracker =
    for block = 0 to ((Array.length functions + stubs_in_a_block - 1) / stubs_in_a_block) - 1 do
      let first = block * stubs_in_a_block in
      record_stubs tracker ~body (Array.sub functions first (min stubs_in_a_block (Array.length functions - first)))
    done;
    List.iter (record_part tracker) parts;
    add ~hooks tracker [] Linked
  in
  (in_assembly @ List.concat_map (fun { Parts.direct; stubbed; _ } -> List.rev_append direct stubbed) parts, commit)

let add_object ?tracker jit buffer =
  defining "add_object" tracker jit @@ fun tracker ->
  let definitions, prepared = Link.read_object tracker.dylib (Llvm.MemoryBuffer.as_string buffer) in
  Table.check_free tracker.dylib definitions;
  add tracker definitions (Prepared prepared)

let single tracker name kind =
  let definitions = [ { Symbol.name; kind; is_weak = false } ] in
  Table.check_free tracker.dylib definitions;
  definitions

(* ORC gets an address at once: it may compile glue that calls it, such as memcpy. *)
let record_address ({ dylib; _ } as tracker) name kind address =
  let definitions = single tracker name kind in
  record ~resources:[ Raw.Engine.add_address dylib.jit.engine dylib.name name address ] tracker definitions Linked

let define_address ?tracker jit name address =
  defining "define_address" tracker jit @@ fun tracker ->
  ignore (record_address tracker name Unknown (Int64.of_nativeint address))

let define_bigarray ?tracker jit name array =
  defining "define_bigarray" tracker jit @@ fun tracker ->
  let array = Obj.repr array in
  let code = record_address tracker name Variable (Raw.Engine.bigarray_address array) in
  code.resources <- code.resources @ [ Raw.Engine.keep jit.engine array ]

let define_closure ?tracker jit name signature f =
  defining "define_closure" tracker jit @@ fun tracker ->
  let host = Compiler.host jit.compiler and interface = Signature.interface `Closure signature in
  let shape, glue =
    if Glue.has_aggregate interface then (Glue_abi.shape host interface, Glue_abi.closure host)
    else (Glue.shape interface, Glue.closure)
  in
  let definitions = single tracker name (Closure shape) in
  let resource, entry, closure = Raw.Engine.add_closure jit.engine (Signature.export signature f) in
  let hand_over () = Raw.Engine.add_ir jit.engine tracker.dylib.name (glue interface ~name (entry, closure)) in
  add ~resources:[ resource ] tracker definitions (Prepared { uses = []; hand_over })
