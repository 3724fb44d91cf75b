(** Takes an instruction or a constant expression apart. *)

val operation : Raw.Op.t -> Llvm.llvalue -> View.instruction
(** [operation op v] is the view of [v], whose opcode is [op]. *)
