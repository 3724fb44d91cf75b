(** Arm's procedure call standard for AArch64 (AAPCS64), and Apple's departures from it. *)

val rules : Platform.t -> apple:bool -> Passing.rules
(** [rules platform ~apple] is the rules for AArch64. They need not count registers, since the back end keeps the
    elements of an array together. *)
