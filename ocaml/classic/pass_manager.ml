include Pipeline

let create_function _ = create ()
let initialize pm = add "Llvm.PassManager.initialize" [] pm; false
let finalize pm = add "Llvm.PassManager.finalize" [] pm; false
