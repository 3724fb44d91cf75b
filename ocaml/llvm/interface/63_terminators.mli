(** {1 Terminators} *)

val is_terminator : llvalue -> bool
(** [is_terminator v] tells whether [v] is an instruction of a kind that ends a block. *)

val num_successors : llvalue -> int
(** [num_successors t] counts the edges that leave the terminator [t]. *)

val successor : llvalue -> int -> llbasicblock
(** [successor t n] is the target of edge [n] of [t], counting from 0. *)

val set_successor : llvalue -> int -> llbasicblock -> unit
(** [set_successor t n bb] points edge [n] of [t] at [bb]. No phi is updated. *)

val successors : llvalue -> llbasicblock array
(** [successors t] is the target of each edge of [t].
    @raise Invalid_argument if [t] is not a terminator. *)

val iter_successors : (llbasicblock -> unit) -> llvalue -> unit
(** [iter_successors f t] applies [f] to each of [successors t], first to last. *)

val fold_successors : (llbasicblock -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** [fold_successors f t init] is [f bN (... (f b1 init))], where [b1] to [bN] are [successors t]. *)

(** {2 Branches} *)

val is_conditional : llvalue -> bool
(** [is_conditional v] tells whether [v] is a [br] that has a condition. *)

val condition : llvalue -> llvalue
(** [condition br] is the value that the conditional [br] tests. *)

val set_condition : llvalue -> llvalue -> unit
(** [set_condition br c] makes the conditional [br] test [c].
    @raise Misuse unless [c] is an [i1]. *)

val get_branch :
  llvalue -> [ `Conditional of llvalue * llbasicblock * llbasicblock | `Unconditional of llbasicblock ] option
(** [get_branch v] is the condition and the targets of [v], or [None] if [v] is not a [br]. *)

val add_destination : llvalue -> llbasicblock -> unit
(** [add_destination i bb] adds [bb] to the blocks that the [indirectbr] [i] may reach. *)

val callbr_default_dest : llvalue -> llbasicblock
(** [callbr_default_dest i] is the block that the [callbr] [i] falls through to. *)

val callbr_indirect_dests : llvalue -> llbasicblock array
(** [callbr_indirect_dests i] is the blocks that the assembly of the [callbr] [i] may jump to. *)

(** {2 Switches}

    The values of a switch's cases are not among its operands. Cases are numbered like successors: 0 is the default,
    which has no value, and the cases start at 1. *)

val add_case : llvalue -> llvalue -> llbasicblock -> unit
(** [add_case switch k bb] makes [switch] go to [bb] on the value [k].
    @raise Misuse unless [k] is a constant integer of the type that [switch] tests. *)

val switch_default_dest : llvalue -> llbasicblock
(** [switch_default_dest switch] is where [switch] goes when no case matches. *)

val switch_case_value : llvalue -> int -> llvalue
(** [switch_case_value switch n] is the constant that leads to [successor switch n]. *)

val set_switch_case_value : llvalue -> int -> llvalue -> unit
(** [set_switch_case_value switch n k] makes [k] lead to [successor switch n].
    @raise Misuse unless [k] is a constant integer of the type that [switch] tests. *)
