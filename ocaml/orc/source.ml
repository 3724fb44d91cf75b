open Llvm

type t = { id : int; bitcode : string }
type phase = Constructors | Destructors

(* A triple that names no back end is ignored, as an empty one is. *)
let check_target machine m =
  let open Llvm_target in
  match Target.by_triple (target_triple m) with
  | target when target <> TargetMachine.target machine ->
    Fault.refuse Invalid_ir "the module is for %s, and the JIT for %s" (target_triple m) (TargetMachine.triple machine)
  | _ | (exception Error _) -> ()

let check ~machine ~layout m =
  check_target machine m;
  Option.iter (fun why -> Fault.refuse Invalid_ir "the module is invalid: %s" (String.trim why))
    (Llvm_analysis.verify_module m);
  if not (List.mem (data_layout m) [ ""; layout ]) then
    Fault.refuse Invalid_ir "the module's data layout is %S, and the JIT's is %S" (data_layout m) layout

let with_buffer buffer use = Fun.protect (fun () -> use buffer) ~finally:(fun () -> MemoryBuffer.dispose buffer)
let bitcode_of m = with_buffer (Llvm_bitwriter.write_bitcode_to_memory_buffer m) MemoryBuffer.as_string

let take ~id m =
  let bitcode = bitcode_of m in
  dispose_module m;
  { id; bitcode }

let hook_lists = [ (Constructors, "llvm.global_ctors"); (Destructors, "llvm.global_dtors") ]

let hook_entries ~id m =
  let of_list (phase, list) =
    let entry all index =
      let field n = Option.bind (aggregate_element all index) (fun fields -> aggregate_element fields n) in
      match (Option.bind (field 0) int64_of_const, field 1) with
      | Some priority, Some f when not (is_null f) ->
        Some ((phase, Int64.to_int priority, Printf.sprintf "%s.%d.%d" (Filename.extension list) id index), f)
      | _ -> None
    in
    match Option.bind (lookup_global list m) global_initializer with
    | Some all -> List.filter_map (entry all) (List.init (array_length (type_of all)) Fun.id)
    | None -> []
  in
  List.concat_map of_list hook_lists

let hooks ~id m = List.map fst (hook_entries ~id m)

(* Hooks become ordinary functions, so that they run like any other, with no frame of LLVM's below them. *)
let expose_hooks ~id m =
  let context = module_context m in
  let ty = function_type (void_type context) [||] in
  let expose ((_, _, name), f) =
    let b = builder_at_end context (entry_block (define_function name ty m)) in
    ignore (build_call ty f [||] "" b);
    ignore (build_ret_void b)
  in
  List.iter expose (hook_entries ~id m);
  List.iter (fun (_, list) -> Option.iter delete_global (lookup_global list m)) hook_lists

(* Other modules may count on a definition that an optimiser is free to drop. *)
let keep _ global =
  match linkage global with
  | Linkage.Link_once -> set_linkage Linkage.Weak global
  | Linkage.Link_once_odr -> set_linkage Linkage.Weak_odr global
  | _ -> ()

let apply ~machine ~layout m transform =
  let promised = Symbol.definitions ~layout m in
  Fault.from_user transform m;
  check ~machine ~layout m;
  let kept = Hashtbl.create 16 in
  List.iter (fun { Symbol.name; kind; _ } -> Hashtbl.replace kept name kind) (Symbol.definitions ~layout m);
  let check_kept { Symbol.name; kind; _ } =
    match (kind, Hashtbl.find_opt kept name) with
    | Function before, Some
        (Function after) when Shape.accepts after before && after.convention = before.convention -> ()
    | (Variable | Unknown), Some _ -> ()
    | _ -> Fault.refuse Bad_state "the transform removed %S, or changed its type" name
  in
  List.iter check_kept promised

let prepare ~machine ~layout ~transform ~rename { id; bitcode } =
  let context = create_context () in
  (* A transform may have disposed of the context, or poisoned it. *)
  Fun.protect ~finally:(fun () -> try dispose_context context with Misuse _ -> ()) @@ fun () ->
  let m = with_buffer (MemoryBuffer.of_string bitcode) (Llvm_bitreader.parse_bitcode context) in
  set_data_layout layout m;
  if target_triple m = "" then set_target_triple (Llvm_target.TargetMachine.triple machine) m;
  expose_hooks ~id m;
  Symbol.iter_defined keep m;
  Option.iter (apply ~machine ~layout m) transform;
  Raw.Engine.check_compilable m machine;
  Symbol.iter_defined (fun name global -> Option.iter (fun name -> set_value_name name global) (rename name)) m;
  (bitcode_of m, Symbol.uses ~layout m)
