(* Four threads add to one counter at once, and no addition is lost. *)

open Llvm

let context = create_context ()
let m = create_module context "counter"
let i64 = i64_type context

(* count(times) adds 1 to @counter that many times, and at least once. *)
let () =
  let counter = declare_global i64 "counter" m and one = const_int i64 1 in
  let f = define_function "count" (function_type (void_type context) [| i64 |]) m in
  let b = builder_at_end context (entry_block f) in
  let loop = append_block context "loop" f and finished = append_block context "finished" f in
  ignore (build_br loop b);
  position_at_end loop b;
  let left = build_phi [ (param f 0, entry_block f) ] "left" b in
  ignore (build_atomicrmw AtomicRMWBinOp.Add counter one AtomicOrdering.Monotonic false "" b);
  add_incoming (build_sub left one "next" b, loop) left;
  ignore (build_cond_br (build_icmp Icmp.Sgt left one "again" b) loop finished b);
  position_at_end finished b;
  ignore (build_ret_void b)

let () =
  let jit = Llvm_orc.create ~pipeline:"default<O2>" () in
  let counter = Bigarray.(Array1.of_array int64 c_layout [| 0L |]) in
  Llvm_orc.define_bigarray jit "counter" counter;
  Llvm_orc.add_module jit m;
  (* Without [release_lock], OCaml's threads would take turns. *)
  let count = Llvm_orc.get_function ~release_lock:true jit "count" Llvm_orc.Signature.(int @-> returning void) in
  List.iter Thread.join (List.init 4 (fun _ -> Thread.create count 1_000_000));
  Printf.printf "counter = %Ld\n" counter.{0}
