(** Reads bitcode. If it has typed pointers, the types that they point to are kept. *)

include module type of struct include Llvm_bitreader end
