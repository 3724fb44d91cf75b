(* Pools of handles, by type, that calls draw their arguments from. *)

open Llvm

type pool = { mutable items : Obj.t array; mutable size : int; immediates : (int, unit) Hashtbl.t }
type t = { pools : (string, pool) Hashtbl.t; context : llcontext; main : llmodule }

let pool world path =
  match Hashtbl.find_opt world.pools path with
  | Some pool -> pool
  | None ->
    let pool = { items = [||]; size = 0; immediates = Hashtbl.create 16 } in
    Hashtbl.add world.pools path pool;
    pool

let size world path = (pool world path).size
let get world path index = (pool world path).items.(index)

(* List.init would overflow the testers' small stack. *)
let all world path =
  Array.fold_right (fun item rest -> Obj.obj item :: rest) (Array.sub (pool world path).items 0 (size world path)) []

(* Tells whether the item is new. *)
let admit world path item =
  let pool = pool world path and item = Obj.repr item in
  let is_new = Obj.is_block item || not (Hashtbl.mem pool.immediates (Obj.obj item)) in
  if is_new then begin
    if Obj.is_int item then Hashtbl.add pool.immediates (Obj.obj item) ();
    if pool.size = Array.length pool.items then
      pool.items <- Array.append pool.items (Array.make (pool.size + 8) (Obj.repr 0));
    pool.items.(pool.size) <- item;
    pool.size <- pool.size + 1
  end;
  is_new

(* A handle of llvm.classic as the modern one behind it. Any other stays as it is. *)
let as_modern path handle =
  let open Llvm_classic.Llvm_convert in
  match path with
  | "Llvalue.t" -> ("Llvm.llvalue", Obj.repr (to_modern_value (Obj.obj handle)))
  | "Lltype.t" -> ("Llvm.lltype", Obj.repr (to_modern_type (Obj.obj handle)))
  | _ -> (path, handle)

let add world path item = ignore (admit world path item)
let unless_refused f = try f () with Misuse { message; _ } when not (Harness.is_accident message) -> ()

(* Adds a module, with its globals and all that they refer to. *)
let add_module world m =
  (* The testers' stack is small. *)
  let level = ref 0 in
  let descend add part = if !level < 100 then (incr level; add part; decr level) in
  let rec add_type ty = if admit world "Llvm.lltype" ty then Array.iter (descend add_type) (subtypes ty) in
  let add_record = add world "Llvm.lldbgrecord" in
  let rec add_value value =
    if admit world "Llvm.llvalue" value && Obj.repr value != Obj.repr (mdnull world.context) then begin
      let ty = type_of value in
      add_type ty;
      if value_is_block value then add world "Llvm.llbasicblock" (block_of_value value)
      else if is_constant value || instr_opcode value <> Invalid then
        for i = 0 to num_operands value - 1 do descend add_value (operand value i) done
    end
  in
  let add_instruction instruction = add_value instruction; Array.iter add_record (dbg_records instruction) in
  let add_global global = add_value global; add_type (global_value_type global) in
  let add_function f =
    add_global f;
    iter_params add_value f;
    iter_blocks (fun block -> add_value (value_of_block block); iter_instrs add_instruction block) f
  in
  add world "Llvm.llmodule" m;
  iter_globals add_global m;
  iter_aliases add_global m;
  iter_ifuncs add_global m;
  iter_functions add_function m;
  Array.iter add_value (get_named_metadata m "named")

let of_module main =
  let world = { pools = Hashtbl.create 32; context = module_context main; main } in
  add world "Llvm.llcontext" world.context;
  add_module world main;
  world

let text world =
  let of_module m = try string_of_llmodule m with Misuse _ -> "" in
  List.map of_module (all world "Llvm.llmodule")

(* Reads all of the IR, as a program would after its edits. *)
let print_and_verify world =
  let read m = unless_refused @@ fun () ->
    let text = string_of_llmodule m and report = Llvm_analysis.verify_module m in
    Transcript.note "module" (fun () -> text);
    Transcript.note "report" (fun () -> Option.value report ~default:"")
  in
  List.iter read (all world "Llvm.llmodule")

let dispose_contexts world =
  List.iter (fun c -> unless_refused (fun () -> dispose_context c)) (all world "Llvm.llcontext")
