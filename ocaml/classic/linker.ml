include Llvm_linker

let link_modules destination source =
  let snapshot m = Mistake.within "Llvm_linker.link_modules" @@ fun () -> Symbols.snapshot m in
  let arriving = snapshot source and present = snapshot destination in
  link_modules destination source;
  Symbols.restore destination arriving;
  Symbols.prefer destination present

let link_modules' = link_modules
