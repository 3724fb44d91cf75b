include Raw

exception Failed of string

let () = Callback.register_exception "Llvm_passbuilder.Failed" (Failed "")

let as_result run unit pipeline machine options =
  match run unit pipeline machine options with () -> Ok () | exception Failed message -> Error message

let run_passes = as_result run_passes
let run_passes_on_function = as_result run_passes_on_function

let load_plugin options path = match load_plugin options path with None -> Ok () | Some message -> Error message
let register_before_pass options callback = register_before_pass options (fun (name, unit) -> callback name unit)

let register_after_pass options callback =
  register_after_pass options (fun (name, unit, changed, seconds) -> callback name unit ~changed ~seconds)
