include Raw

let output_bitcode ?unbuffered channel m =
  flush channel;
  write_bitcode_to_fd ?unbuffered m (Unix.descr_of_out_channel channel)
