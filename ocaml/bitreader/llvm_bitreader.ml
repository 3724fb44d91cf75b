include Raw

exception Error of string

let () = Callback.register_exception "Llvm_bitreader.Error" (Error "")
