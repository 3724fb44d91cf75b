(* The official bindings' side of the workloads first-result. *)

open Llvm_executionengine

let on_mcjit opt_level () =
  assert (initialize ());
  Common.first_result (fun m name x y ->
      let engine = create ~options:{ default_compiler_options with opt_level } m in
      let result =
        get_function_address name Ctypes.(Foreign.funptr (double @-> double @-> returning double)) engine x y
      in
      dispose engine;
      result)

let () = Common.run [ ("first-result-O0", on_mcjit 0); ("first-result-O2", on_mcjit 2) ]
