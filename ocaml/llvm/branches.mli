(** The edges of a terminator, all at once. {!Llvm} documents these. *)

open Raw

val successors : llvalue -> llbasicblock array
(** In the order of their numbers. *)

val iter_successors : (llbasicblock -> unit) -> llvalue -> unit
(** Reads each edge just before it is visited. *)

val fold_successors : (llbasicblock -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** From the first edge to the last, reading each just before it is visited. *)

val get_branch :
  llvalue -> [ `Conditional of llvalue * llbasicblock * llbasicblock | `Unconditional of llbasicblock ] option
(** [None] for anything but a [br]. *)
