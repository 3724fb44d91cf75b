(** The linker. Functions and globals keep their old types through a link. *)

include module type of struct include Llvm_linker end
