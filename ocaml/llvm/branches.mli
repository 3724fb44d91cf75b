(** The edges of a terminator, all at once. {!Llvm} documents these. *)

open Raw

val successors : llvalue -> llbasicblock array
(** [successors t] is the targets of the edges of [t], in the order of their numbers. *)

val iter_successors : (llbasicblock -> unit) -> llvalue -> unit
(** [iter_successors f t] reads each edge just before it visits it. *)

val fold_successors : (llbasicblock -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** [fold_successors f t init] goes from the first edge to the last, and reads each just before it visits it. *)

val get_branch :
  llvalue -> [ `Conditional of llvalue * llbasicblock * llbasicblock | `Unconditional of llbasicblock ] option
(** [get_branch v] is [None] for anything but a [br]. *)
