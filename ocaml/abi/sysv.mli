(** The System V ABI for x86-64, from the section "Parameter Passing" of its processor supplement. *)

val rules : Platform.t -> Platform.unix -> Passing.rules
(** [rules platform unix] is the rules for one call. They count the registers that are taken, so they cannot be used
    again. *)
