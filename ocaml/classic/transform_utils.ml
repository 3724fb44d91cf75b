let clone_module m =
  let copy = Llvm_transform_utils.clone_module m in
  Symbols.restore copy (Symbols.snapshot m);
  copy
