(** {1 Parameters} *)

val params : llvalue -> llvalue array
(** [params f] is the parameters of the function [f]. *)

val param : llvalue -> int -> llvalue
(** [param f i] is parameter [i] of [f], counting from 0. *)

val param_parent : llvalue -> llvalue
(** [param_parent p] is the function that the parameter [p] belongs to. *)

val set_param_alignment : int -> llvalue -> unit
(** [set_param_alignment bytes p] gives the parameter [p] the attribute [align bytes].
    @raise Misuse unless [bytes] is a power of two. *)
