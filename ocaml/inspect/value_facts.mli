(** What LLVM can prove of one value. Nothing here changes the IR.

    Given an instruction as [~at], a function also uses the facts that hold at that instruction, such as calls of
    [llvm.assume]. The value must be [at] itself, a constant, a parameter, or an instruction that comes before [at] on
    every path. For a vector, the answer holds for every lane. *)

open Llvm

(** Two integer constants, used as masks. [zeros] has the bits that are known to be 0, and [ones] those known to be
    1. *)
type bits = { zeros : llvalue; ones : llvalue }

val known_bits : llvalue -> at:llvalue -> bits
(** [known_bits v ~at] is the bits of the integer or pointer [v] that are always the same, by [computeKnownBits]. *)

val range : llvalue -> at:llvalue -> Constant_range.t
(** [range v ~at] is the range of values that the integer [v] may have, according to [LazyValueInfo], which follows the
    conditions of the branches that lead to [at]. It is [Empty] if [at] is unreachable. In a loop, how narrow the range
    is depends on what was asked before, and {!Scalar_evolution.signed_range} often knows more. *)

val is_safe_to_speculate : ?at:llvalue -> llvalue -> bool
(** [is_safe_to_speculate i] is whether the instruction [i] could run where it would not have, with no effect and
    no undefined behaviour: anywhere, or just before [at]. *)

val simplify : llvalue -> llvalue option
(** [simplify i] is a constant or an existing value that can replace the instruction [i], as the pass [instsimplify]
    would find. It is [None] for an instruction that is unreachable or has no result. *)

val fold : llvalue -> llvalue option
(** [fold i] is the constant that [i] computes, if its operands are constants. Unlike a builder's folding, it knows
    the data layout, constant globals and the C library. *)
