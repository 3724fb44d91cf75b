(** Positions in a list of values, converted between the two interfaces. *)

val map : ('a -> 'c) -> ('b -> 'd) -> ('a, 'b) Llvm.llpos -> ('c, 'd) Llvm.llpos
(** [map parent element position] converts whichever [position] holds. *)

val map_reverse : ('a -> 'c) -> ('b -> 'd) -> ('a, 'b) Llvm.llrev_pos -> ('c, 'd) Llvm.llrev_pos
(** [map_reverse] is {!map} for a walk from the end. *)
