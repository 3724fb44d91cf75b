(** {1 Parameters} *)

val params : llvalue -> llvalue array
(** The parameters of a function. *)

val param : llvalue -> int -> llvalue
(** [param f i] is parameter [i] of [f], from 0. *)

val param_parent : llvalue -> llvalue
(** The function that a parameter belongs to. *)

val set_param_alignment : int -> llvalue -> unit
(** [set_param_alignment bytes p] gives the parameter [p] the attribute [align bytes].
    @raise Misuse unless [bytes] is a power of two. *)
