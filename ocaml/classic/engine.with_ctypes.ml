include Llvm_executionengine

let add_global_mapping global = add_global_mapping (Llvalue.raw global)
let find_function name engine = Option.map Llvalue.recover (find_function name engine)
let run_function_as_main f = run_function_as_main (Llvalue.raw f)
