(** The computer that a JIT compiles for. *)

type t = {
  triple : string;
  layout : string;
  prefix : string;  (** What object files put before each name. *)
  level : Llvm_target.CodeGenOptLevel.t;
  for_jitlink : bool;  (** Otherwise the linker is RuntimeDyld. *)
}

val new_machine : t -> Llvm_target.TargetMachine.t
(** [new_machine host] is a new target machine with the processor and the features of this computer. *)

val with_machine : t -> (Llvm_target.TargetMachine.t -> 'a) -> 'a
(** [with_machine host use] calls [use] with a machine like that of {!new_machine}, which no other thread uses
    meanwhile. *)

val check : t -> Llvm.llmodule -> unit
(** [check host m] refuses a module for another processor, or one that lays data out in another way. *)

val adopt : t -> Llvm.llmodule -> unit
(** [adopt host m] gives [m] the host's data layout, and its triple if it has none. *)
