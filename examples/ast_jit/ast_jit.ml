(* Writes factorial as plain data, then runs it on the JIT. *)

open Llvm_ast

let factorial =
  let open Dsl in
  define "factorial" i64 @@ fun b ->
  let n = param ~name:"n" b i64 and one = int i64 1 in
  let base = label ~name:"base" b and step = label ~name:"step" b in
  cond_br b (icmp b Icmp.Sle n one) base step;
  start b base;
  ret b one;
  start b step;
  ret b (mul b n (call b (self b) [ sub b n one ]))

let () =
  let context = Llvm.create_context () and jit = Llvm_orc.create ~pipeline:"default<O2>" () in
  Llvm_orc.add_module jit (Llvm_ast_llvm.to_llmodule context (Make.module_ [ Func factorial ]));
  let run = Llvm_orc.get_function jit "factorial" Llvm_orc.Signature.(int @-> returning int) in
  Printf.printf "20! = %d\n" (run 20);
  Llvm_orc.dispose jit;
  Llvm.dispose_context context
