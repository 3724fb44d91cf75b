include Llvm_analysis

let verify_function f = verify_function (Llvalue.raw f)
let function_report f = function_report (Llvalue.raw f)
let assert_valid_function f = assert_valid_function (Llvalue.raw f)
let view_function_cfg f = view_function_cfg (Llvalue.raw f)
let view_function_cfg_only f = view_function_cfg_only (Llvalue.raw f)
