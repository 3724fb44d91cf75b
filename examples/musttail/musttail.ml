(* Two functions call each other ten million times. No optimiser runs, so only
   [musttail] keeps the stack from overflowing. *)

open Llvm

let context = create_context ()
let m = create_module context "tail calls"
let i64 = i64_type context
let step_type = function_type i64 [| i64; i64 |]

(* name(n, total) = if n = 0 then total else next(n - 1, total + n) *)
let define_step name ~next =
  let f = declare_function name step_type m in
  let n = param f 0 and total = param f 1 in
  let b = builder_at_end context (append_block context "entry" f) in
  let stop = append_block context "stop" f and go_on = append_block context "go_on" f in
  ignore (build_cond_br (build_is_null n "is_last" b) stop go_on b);
  position_at_end stop b;
  ignore (build_ret total b);
  position_at_end go_on b;
  let arguments = [| build_sub n (const_int i64 1) "rest" b; build_add total n "sum" b |] in
  let call = build_call step_type (declare_function next step_type m) arguments "result" b in
  set_tail_call_kind TailCallKind.MustTail call;
  ignore (build_ret call b)

let () =
  define_step "ping" ~next:"pong";
  define_step "pong" ~next:"ping";
  let jit = Llvm_orc.create ~level:None () in
  Llvm_orc.add_module jit m;
  let ping = Llvm_orc.get_function jit "ping" Llvm_orc.Signature.(int @-> int @-> returning int) in
  Printf.printf "1 + 2 + ... + 10000000 = %d\n" (ping 10_000_000 0)
