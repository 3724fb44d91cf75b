(** {1 Instruction flags}

    A flag is a promise to the optimiser: where it does not hold, the result is poison. Reading or setting one on an
    instruction that cannot carry it raises {!Misuse}. A builder may fold its operands to a constant, which carries no
    flags, so test its result with {!is_constant} first. *)

val has_nuw : llvalue -> bool
(** [has_nuw i] tells whether the [add], [sub], [mul], [shl] or [trunc] [i] is marked [nuw]. *)

val set_nuw : bool -> llvalue -> unit
(** [set_nuw flag i] sets or clears [nuw]: no unsigned overflow. *)

val has_nsw : llvalue -> bool
(** [has_nsw i] tells whether the [add], [sub], [mul], [shl] or [trunc] [i] is marked [nsw]. *)

val set_nsw : bool -> llvalue -> unit
(** [set_nsw flag i] sets or clears [nsw]: no signed overflow. *)

val is_exact : llvalue -> bool
(** [is_exact i] tells whether the [udiv], [sdiv], [lshr] or [ashr] [i] is marked [exact]. *)

val set_exact : bool -> llvalue -> unit
(** [set_exact flag i] sets or clears [exact]: there is no remainder. *)

val has_nneg : llvalue -> bool
(** [has_nneg i] tells whether the [zext] or [uitofp] [i] is marked [nneg]. *)

val set_nneg : bool -> llvalue -> unit
(** [set_nneg flag i] sets or clears [nneg]: the operand is not negative. *)

val is_disjoint : llvalue -> bool
(** [is_disjoint i] tells whether the [or] [i] is marked [disjoint]. *)

val set_disjoint : bool -> llvalue -> unit
(** [set_disjoint flag i] sets or clears [disjoint]: no bit is set in both operands. *)

val has_same_sign : llvalue -> bool
(** [has_same_sign i] tells whether the [icmp] [i] is marked [samesign]. *)

val set_same_sign : bool -> llvalue -> unit
(** [set_same_sign flag i] sets or clears [samesign]: both operands have the same sign. *)

(** What floating-point code may assume or do. All seven together print as [fast]. *)
module FastMathFlag : sig
  type t =
    | AllowReassoc  (** [reassoc] *)
    | NoNaNs  (** [nnan] *)
    | NoInfs  (** [ninf] *)
    | NoSignedZeros  (** [nsz] *)
    | AllowReciprocal  (** [arcp] *)
    | AllowContract  (** [contract] *)
    | ApproxFunc  (** [afn] *)
end

val can_use_fast_math_flags : llvalue -> bool
(** [can_use_fast_math_flags v] holds for floating-point arithmetic, [fcmp], [fptrunc] and [fpext],
    and for a [phi], [select] or [call] of floating-point type. *)

val fast_math_flags : llvalue -> FastMathFlag.t list
(** [fast_math_flags i] is the flags of [i], in the order that {!FastMathFlag.t} lists them. *)

val set_fast_math_flags : FastMathFlag.t list -> llvalue -> unit
(** [set_fast_math_flags flags i] gives [i] these flags and no other. *)

(** The promises that a [getelementptr] can make about its address arithmetic. *)
module GEPNoWrapFlag : sig
  type t =
    | InBounds  (** It does not leave the object that it starts in. *)
    | NUSW  (** It does not wrap, with the offset read as signed. *)
    | NUW  (** It does not wrap, with the offset read as unsigned. *)
end

val is_in_bounds : llvalue -> bool
(** [is_in_bounds gep] tells whether a [getelementptr], instruction or constant, is [inbounds]. *)

val set_in_bounds : bool -> llvalue -> unit
(** [set_in_bounds flag gep] sets or clears [inbounds] on an instruction. Clearing it leaves [nusw] set. *)

val gep_no_wrap_flags : llvalue -> GEPNoWrapFlag.t list
(** [gep_no_wrap_flags gep] is the flags of a [getelementptr], instruction or constant. *)

val set_gep_no_wrap_flags : GEPNoWrapFlag.t list -> llvalue -> unit
(** [set_gep_no_wrap_flags flags gep] gives the instruction these flags; [InBounds] implies [NUSW]. *)

val const_gep_with_no_wrap_flags : lltype -> llvalue -> llvalue array -> GEPNoWrapFlag.t list -> llvalue
(** [const_gep_with_no_wrap_flags ty pointer indices flags] is {!const_gep} with these flags. *)
