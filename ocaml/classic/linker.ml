include Llvm_linker

let link_modules destination source =
  let snapshot m = Mistake.within "Llvm_linker.link_modules" @@ fun () -> Symbols.snapshot m in
  let types = List.map snapshot [ source; destination ] in
  link_modules destination source;
  List.iter (Symbols.restore destination) types

let link_modules' = link_modules
