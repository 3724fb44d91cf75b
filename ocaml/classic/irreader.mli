(** Reads IR, as text or as bitcode. What has typed pointers keeps their pointees. *)

include module type of struct include Llvm_irreader end
