(** How often blocks run, from [!prof] metadata or else by LLVM's guesses: its [BlockFrequencyInfo] and
    [BranchProbabilityInfo]. *)

open Llvm

val relative : llbasicblock -> float
(** [relative b] is how many times [b] is expected to run in one call of its function. It is 0 if [b] is
    unreachable. *)

val profile_count : llbasicblock -> int64 option
(** [profile_count b] is how many times [b] ran in a profile, if its function has a [function_entry_count]. *)

val edge_probability : llbasicblock -> llbasicblock -> float
(** [edge_probability a b] is the chance that [a] goes on to [b], from 0 to 1. *)
