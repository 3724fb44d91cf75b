let to_llmodule context tree =
  Llvm_irreader.parse_ir context (Llvm.MemoryBuffer.of_string ~name:"llvm-ast" (Llvm_ast.Print.module_ tree))

let of_llmodule m = Llvm_ast.Parse.module_ (Llvm.string_of_llmodule m)
