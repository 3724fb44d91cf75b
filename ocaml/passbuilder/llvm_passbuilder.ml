include Raw

exception Failed of string

let () = Callback.register_exception "Llvm_passbuilder.Failed" (Failed "")

let as_result run unit pipeline machine options =
  match run unit pipeline machine options with () -> Ok () | exception Failed message -> Error message

let run_passes = as_result run_passes
let run_passes_on_function = as_result run_passes_on_function
