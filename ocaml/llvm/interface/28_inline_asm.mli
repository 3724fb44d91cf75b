(** {1 Inline assembly} *)

(** The syntax of x86 assembly text. *)
module InlineAsmDialect : sig
  type t = ATT | Intel
end

val const_inline_asm : lltype -> string -> string -> bool -> bool -> llvalue
(** [const_inline_asm fty text constraints side_effects align_stack] is inline assembly, which {!build_call} can call
    with the function type [fty].
    @raise Misuse if [constraints] are malformed or do not match [fty]. *)

val get_inline_asm : lltype -> string -> string -> side_effects:bool -> align_stack:bool -> InlineAsmDialect.t ->
  can_unwind:bool -> llvalue
(** [get_inline_asm fty text constraints ~side_effects ~align_stack dialect ~can_unwind] is
    {!const_inline_asm} with every option. *)

val inline_asm_string : llvalue -> string
(** [inline_asm_string asm] is the assembly text of [asm]. *)

val inline_asm_constraints : llvalue -> string
(** [inline_asm_constraints asm] is the constraint string of [asm]. *)

val inline_asm_dialect : llvalue -> InlineAsmDialect.t
(** [inline_asm_dialect asm] is the syntax of the text of [asm]. *)

val inline_asm_function_type : llvalue -> lltype
(** [inline_asm_function_type asm] is the function type to call [asm] with. *)

val inline_asm_has_side_effects : llvalue -> bool
(** [inline_asm_has_side_effects asm] is whether [asm] is marked [sideeffect]. *)

val inline_asm_needs_aligned_stack : llvalue -> bool
(** [inline_asm_needs_aligned_stack asm] is whether [asm] is marked [alignstack]. *)

val inline_asm_can_unwind : llvalue -> bool
(** [inline_asm_can_unwind asm] is whether [asm] is marked [unwind]. *)
