(** The integers that a value may be, as LLVM's [ConstantRange]. Each bound is an integer constant, so it may be of
    any width; [Llvm.int64_of_const] reads one. *)

open Llvm

type t =
  | Empty  (** The value is poison, or is never computed. *)
  | Range of {
      lower : llvalue;
      upper : llvalue;  (** The range runs from [lower] up to but not including [upper], and may wrap round. If the two
                            are equal, it holds every integer. *)
      signed : llvalue * llvalue;  (** The least and the greatest member, as signed numbers. *)
      unsigned : llvalue * llvalue;  (** The same, as unsigned numbers. *)
    }

val to_string : t -> string
(** [to_string range] is [range] as LLVM prints it: a half-open interval, ["full-set"] or ["empty-set"]. *)
