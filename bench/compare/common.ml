(* What the workloads share. A program takes NAME [SCALE], and prints the seconds that the timed part took and
   a checksum. *)

open Llvm

let scale = if Array.length Sys.argv > 2 then int_of_string Sys.argv.(2) else 1

let timed f =
  let start = Unix.gettimeofday () in
  let checksum = f () in
  Printf.printf "%.6f %d\n" (Unix.gettimeofday () -. start) checksum

(* [functions] functions of [loops] counted loops each, the way a front end
   emits them: variables in stack slots, a phi, a call, an address computation. *)
let front_end ?(context = create_context ()) ~named ~functions ~loops () =
  let c = context in
  let m = create_module c "bench" and b = builder c in
  let name s = if named then s else "" in
  let i64 = i64_type c in
  let signature = function_type i64 [| i64; pointer_type c |] in
  let callee = declare_function "external" signature m in
  for n = 1 to functions do
    let f = define_function ("f" ^ string_of_int n) signature m in
    position_at_end (entry_block f) b;
    let total = build_alloca i64 (name "total") b in
    ignore (build_store (const_int i64 n) total b);
    for k = 1 to loops do
      let before = insertion_block b in
      let body = append_block c (name "body") f and after = append_block c (name "after") f in
      ignore (build_br body b);
      position_at_end body b;
      let i = build_phi [ (const_int i64 0, before) ] (name "i") b in
      let slot = build_gep i64 (param f 1) [| i |] (name "slot") b in
      let item = build_load i64 slot (name "item") b in
      let scaled = build_nsw_mul item (const_int i64 k) (name "scaled") b in
      let result = build_call signature callee [| scaled; slot |] (name "result") b in
      let sum = build_add (build_load i64 total (name "old") b) result (name "sum") b in
      ignore (build_store sum total b);
      let next = build_nsw_add i (const_int i64 1) (name "next") b in
      add_incoming (next, body) i;
      ignore (build_cond_br (build_icmp Icmp.Slt next (param f 0) (name "more") b) body after b);
      position_at_end after b
    done;
    ignore (build_ret (build_load i64 total (name "answer") b) b)
  done;
  m

let count m = fold_left_functions (fun n _ -> n + 1) 0 m
let dispose m = dispose_context (module_context m)

let build ?context ~named () =
  timed (fun () ->
      let m = front_end ?context ~named ~functions:(2000 * scale) ~loops:20 () in
      let n = count m in
      dispose m;
      n)

(* A function of three instructions, of which one is a clone. *)
let small_function name m =
  let c = module_context m in
  let f = define_function name (function_type (i64_type c) [| i64_type c |]) m in
  let b = builder_at_end c (entry_block f) in
  let copy = instr_clone (build_add (param f 0) (param f 0) "sum" b) in
  insert_into_builder copy "copy" b;
  ignore (build_ret copy b);
  f

let small_module c n =
  let m = create_module c "part" in
  ignore (small_function ("f" ^ string_of_int n) m);
  m

(* A constant array of the addresses of [size] new variables. *)
let address_table size m =
  let c = module_context m in
  const_array (pointer_type c) (Array.init size (fun _ -> declare_global (i8_type c) "entry" m))

let host_machine () =
  let open Llvm_target in
  Llvm_all_backends.initialize ();
  let triple = Target.default_triple () in
  TargetMachine.create ~triple (Target.by_triple triple)

(* A function that optimises a new module and gives the size of its object file. *)
let compiler () =
  let open Llvm_target in
  let machine = host_machine () in
  fun () ->
    let m = front_end ~named:true ~functions:(40 * scale) ~loops:20 () in
    let options = Llvm_passbuilder.create_passbuilder_options () in
    Result.get_ok (Llvm_passbuilder.run_passes m "default<O2>" machine options);
    let code = TargetMachine.emit_to_memory_buffer m CodeGenFileType.ObjectFile machine in
    String.length (MemoryBuffer.as_string code)

(* The time from a small module to its first result, where [run] compiles and calls its function. *)
let first_result run =
  let once n =
    let c = create_context () in
    let m = create_module c "small" and double = double_type c in
    let f = define_function "add" (function_type double [| double; double |]) m in
    let b = builder_at_end c (entry_block f) in
    ignore (build_ret (build_fadd (param f 0) (param f 1) "sum" b) b);
    let result = run m "add" (float n) 1. in
    dispose_context c;
    int_of_float result
  in
  timed (fun () -> List.fold_left ( + ) 0 (List.init (100 * scale) once))

let run workloads = List.assoc Sys.argv.(1) workloads ()
