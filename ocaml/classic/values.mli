(** {1 Values}

    A cast between pointer types no longer appears in the IR, but these functions still show it as a [bitcast] with one
    operand. It shares the uses of that operand and, unless it is a constant, its name. Naming or deleting the cast does
    nothing. *)

type llvalue = Llvalue.t

val type_of : llvalue -> Lltype.t
(** [type_of v] is the type that [v] had in LLVM 14. *)

val classify_value : llvalue -> Llvm.ValueKind.t
(** [classify_value v] is [UndefValue] for poison, as in LLVM 14; [is_poison] tells them apart. *)

val instr_opcode : llvalue -> Llvm.Opcode.t
val constexpr_opcode : llvalue -> Llvm.Opcode.t
val value_name : llvalue -> string
val set_value_name : string -> llvalue -> unit

val string_of_llvalue : llvalue -> string
(** [string_of_llvalue v] is [v] in the modern syntax, except that a constant or parameter starts with its old type. *)

val num_operands : llvalue -> int

val operand : llvalue -> int -> llvalue
(** [operand v i] is operand [i] of [v], with the type that it had when it was made an operand. *)

val set_operand : llvalue -> int -> llvalue -> unit

val replace_all_uses_with : llvalue -> llvalue -> unit
(** [replace_all_uses_with old v] replaces a cast only where an instruction uses it. *)

val instr_clone : llvalue -> llvalue
val delete_instruction : llvalue -> unit

val get_branch :
  llvalue ->
  [ `Conditional of llvalue * Llvm.llbasicblock * Llvm.llbasicblock | `Unconditional of Llvm.llbasicblock ] option

val dispose_context : Llvm.llcontext -> unit
(** [dispose_context c] also frees the old types that were kept for [c]. *)
