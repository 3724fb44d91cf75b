(* Compiles a polynomial, known only at run time, into a loop over a bigarray. *)

open Llvm

(* kernel(data, length) replaces each x by the polynomial's value, by Horner's rule. *)
let kernel_module context coefficients =
  let m = create_module context "kernel" and double = double_type context and i64 = i64_type context in
  let f = define_function "kernel" (function_type (void_type context) [| pointer_type context; i64 |]) m in
  let b = builder_at_end context (entry_block f) in
  let test = append_block context "test" f and body = append_block context "body" f in
  let finished = append_block context "finished" f in
  ignore (build_br test b);
  position_at_end test b;
  let i = build_phi [ (const_int i64 0, entry_block f) ] "i" b in
  ignore (build_cond_br (build_icmp Icmp.Slt i (param f 1) "inside" b) body finished b);
  position_at_end body b;
  let element = build_in_bounds_gep double (param f 0) [| i |] "element" b in
  let x = build_load double element "x" b in
  let horner total coefficient = build_fadd (build_fmul total x "" b) (const_float double coefficient) "" b in
  ignore (build_store (List.fold_left horner (const_float double 0.) coefficients) element b);
  add_incoming (build_add i (const_int i64 1) "next" b, body) i;
  ignore (build_br test b);
  position_at_end finished b;
  ignore (build_ret_void b);
  m

let () =
  let open Bigarray in
  let jit = Llvm_orc.create ~pipeline:"default<O2>" () in
  Llvm_orc.add_module jit (kernel_module (create_context ()) [ 2.; -3.; 1. ]);
  let kernel = Llvm_orc.get_function jit "kernel" Llvm_orc.Signature.(bigarray float64 @-> int @-> returning void) in
  let data = Array1.init float64 c_layout 1001 float_of_int in
  kernel data (Array1.dim data);
  List.iter (fun x -> Printf.printf "2x^2 - 3x + 1 at %d = %.0f\n" x data.{x}) [ 0; 3; 1000 ]
