(** Builds every form of iteration over one of LLVM's lists, from the functions that take a single step. *)

type ('a, 'b) llpos = At_end of 'a | Before of 'b
type ('a, 'b) llrev_pos = At_start of 'a | After of 'b

(** One list. A step gives the null handle where the list ends. *)
module type STEPS = sig
  type parent
  type child

  val singular : string
  (** ["instr"], as in [instr_begin]. *)

  val plural : string
  (** ["instrs"], as in [iter_instrs]. *)

  val first : parent -> child
  val last : parent -> child
  val next : child -> child
  val previous : child -> child
  val parent : child -> parent
end

val is_end : 'child -> bool
(** [is_end child] is whether a step gave the null handle. *)

(** The loops over one list. A [Misuse] from one of them names the public function, such as [iter_instrs]. *)
module Make (Steps : STEPS) : sig
  open Steps

  val begin_ : parent -> (parent, child) llpos
  val succ : child -> (parent, child) llpos
  val end_ : parent -> (parent, child) llrev_pos
  val pred : child -> (parent, child) llrev_pos
  val iter : (child -> unit) -> parent -> unit
  val rev_iter : (child -> unit) -> parent -> unit
  val fold_left : ('a -> child -> 'a) -> 'a -> parent -> 'a
  val fold_right : (child -> 'a -> 'a) -> parent -> 'a -> 'a

  val fold_right_stepping_first : (child -> 'a -> 'a) -> parent -> 'a -> 'a
  (** As [fold_left] does, and unlike the other loops, it finds the next child before it calls the function. *)
end
