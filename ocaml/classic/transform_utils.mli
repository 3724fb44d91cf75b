(** Copying modules. *)

val clone_module : Llvm.llmodule -> Llvm.llmodule
(** [clone_module m] is a copy of [m], whose functions and globals have the same old types. *)
