include Raw

let output_bitcode ?unbuffered channel m =
  flush channel;
  try write_bitcode_to_fd ?unbuffered m (Unix.descr_of_out_channel channel)
  with Llvm.Misuse fault -> raise (Llvm.Misuse { fault with fn = "Llvm_bitwriter.output_bitcode" })
