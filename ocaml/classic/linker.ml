include Llvm_linker

let link_modules destination source =
  let types = Mistake.within "Llvm_linker.link_modules" @@ fun () -> List.map Symbols.snapshot [ source; destination ] in
  link_modules destination source;
  List.iter (Symbols.restore destination) types

let link_modules' = link_modules
