(** The vectorisers. Each function appends the pass whose name in [opt] is shown beside it. *)

type 'a manager := 'a Pipeline.t
type any := Pipeline.any

val add_loop_vectorize : [< any ] manager -> unit  (** [loop-vectorize] *)

val add_slp_vectorize : [< any ] manager -> unit  (** [slp-vectorizer] *)
