let add name passes pm =
  Pipeline.add ("Llvm_vectorize.add_" ^ name) (List.map (fun pass -> Pipeline.On_function pass) passes) pm

let add_loop_vectorize pm = add "loop_vectorize" [ "loop-vectorize" ] pm
let add_slp_vectorize pm = add "slp_vectorize" [ "slp-vectorizer" ] pm
