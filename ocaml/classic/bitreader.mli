(** Reads bitcode. What has typed pointers keeps their pointees. *)

include module type of struct include Llvm_bitreader end
