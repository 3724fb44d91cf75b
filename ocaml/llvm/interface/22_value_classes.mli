(** {1 Classes of value} *)

(** The classes of value that do not match a single constructor of {!ValueKind.t}, under their C++ names. *)
module ValueClass : sig
  type t =
    | User  (** Whatever can have operands: constants and instructions. *)
    | GlobalValue  (** Functions, global variables, aliases and ifuncs. *)
    | GlobalObject  (** Functions, global variables and ifuncs. *)
    | ConstantDataSequential  (** Arrays and vectors of plain numbers. *)
    | ConstantTokenNone  (** [token none]. *)
    | ConstantPtrAuth  (** What {!const_ptr_auth} makes. *)
    | ValueAsMetadata  (** A value that stands as a [metadata] operand. *)
    | UnaryInstruction  (** [alloca], [load], [va_arg], [extractvalue], [freeze], [fneg] and the casts. *)
    | UnaryOperator  (** [fneg]. *)
    | BinaryOperator  (** Arithmetic, shifts and logic on two operands. *)
    | CastInst  (** Every cast, [ptrtoaddr] included. *)
    | CmpInst  (** [icmp] and [fcmp]. *)
    | FuncletPadInst  (** [catchpad] and [cleanuppad]. *)
    | IntrinsicInst  (** A [call] of any intrinsic. *)
    | MemIntrinsic  (** A [MemCpyInst], a [MemMoveInst] or a [MemSetInst]. *)
    | MemCpyInst  (** A call of [llvm.memcpy], or of its inline form. *)
    | MemMoveInst  (** A call of [llvm.memmove]. *)
    | MemSetInst  (** A call of [llvm.memset], or of its inline form. *)
    | DbgInfoIntrinsic  (** A call of any [llvm.dbg] intrinsic. LLVM reads these as debug records. *)
    | DbgVariableIntrinsic  (** A [DbgInfoIntrinsic] other than [llvm.dbg.label]. *)
    | DbgDeclareInst  (** A call of [llvm.dbg.declare]. *)
    | DbgLabelInst  (** A call of [llvm.dbg.label]. *)
end

val is_a : ValueClass.t -> llvalue -> bool
(** [is_a cls v] is whether [v] belongs to [cls], as by [llvm::isa]. *)
