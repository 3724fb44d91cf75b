include Raw

exception Error of string

let () = Callback.register_exception "Llvm_executionengine.Error" (Error "")

type llcompileroptions = {
  opt_level : int;
  code_model : Llvm_target.CodeModel.t;
  no_framepointer_elim : bool;
  enable_fast_isel : bool;
}

let default_compiler_options =
  { opt_level = 0; code_model = JITDefault; no_framepointer_elim = false; enable_fast_isel = false }

let create ?(options = default_compiler_options) m =
  create (options.opt_level, options.code_model, options.no_framepointer_elim, options.enable_fast_isel) m

let add_global_mapping global pointer engine =
  add_global_mapping global (Int64.of_nativeint Ctypes.(raw_address_of_ptr (to_voidp pointer))) engine

let pointer address = Ctypes.ptr_of_raw_address (Int64.to_nativeint address)
let get_global_value_address name typ engine = Ctypes.(!@(from_voidp typ (pointer (get_global_value_address name engine))))
let get_function_address name typ engine = Ctypes.(coerce (ptr void)) typ (pointer (get_function_address name engine))
