(** Instructions. Every function here raises [Llvm.Misuse] for a value that is not an instruction. *)

open Llvm

val view : llvalue -> View.instruction
(** [view i] is what [i] does, with its parts. *)

val opcode : llvalue -> Op.t
(** [opcode i] is the opcode of [i]. *)

val opcode_name : llvalue -> string
(** [opcode_name i] is the opcode of [i] as IR spells it. *)

val category : llvalue -> Op.category
(** [category i] is the class of the opcode of [i]. *)

val is_phi : llvalue -> bool
(** [is_phi i] is whether [i] is a [phi]. *)

val defines_value : llvalue -> bool
(** [defines_value i] is whether [i] has a result: its type is not [void]. *)

val has_side_effects : llvalue -> bool
(** [has_side_effects i] is whether [i] may write memory, throw or never return. A branch or a return does not
    count, as in [Instruction::mayHaveSideEffects]. *)

val reads_memory : llvalue -> bool
(** [reads_memory i] is whether [i] may read memory. For a call, that is up to its attributes. *)

val writes_memory : llvalue -> bool
(** [writes_memory i] is whether [i] may write memory. A volatile or ordered load counts. *)

val parent : llvalue -> llbasicblock option
(** [parent i] is the block that [i] is in. *)

val clone : llvalue -> llvalue
(** [clone i] is a copy of [i] with no parent and no name. It uses the operands of [i], so until it is inserted or
    deleted, running passes on their module raises. If you do neither, it is freed with that module or its context. *)

val insert : ?name:string -> llvalue -> at:(llbasicblock, llvalue) llpos -> unit
(** [insert i ~at] places [i], with its own source location, [Before] an instruction or [At_end] of a block.
    @raise Llvm.Misuse if [i] is in a block already. *)
