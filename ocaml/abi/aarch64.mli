(** Arm's procedure call standard for AArch64 (AAPCS64), and Apple's departures from it. *)

val rules : Platform.t -> apple:bool -> Passing.rules
(** [rules platform ~apple] counts no registers, as the back end keeps the elements of an array together. *)
