(** Ranges as the stubs give them. *)

val to_range : Llvm.llvalue array -> Constant_range.t
(** [to_range bounds] is the range with those six bounds, or the empty one if there are none. *)
