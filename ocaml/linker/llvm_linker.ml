include Raw

exception Error of string

let () = Callback.register_exception "Llvm_linker.Error" (Error "")
let link_modules' = link_modules
