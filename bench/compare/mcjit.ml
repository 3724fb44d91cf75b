(* The official bindings' side of the workload first-result. *)

open Llvm_executionengine

let on_mcjit () =
  assert (initialize ());
  Common.first_result (fun m name x y ->
      let engine = create m in
      let result = get_function_address name Ctypes.(Foreign.funptr (double @-> double @-> returning double)) engine x y in
      dispose engine;
      result)

let () = Common.run [ ("first-result", on_mcjit) ]
