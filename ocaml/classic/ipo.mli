(** Passes over a whole module. Each function appends the pass whose name in [opt] is shown beside it. *)

type manager := [ `Module ] Pipeline.t

val add_argument_promotion : manager -> unit  (** [cgscc(argpromotion)] *)

val add_constant_merge : manager -> unit  (** [constmerge] *)

val add_merge_functions : manager -> unit  (** [mergefunc] *)

val add_dead_arg_elimination : manager -> unit  (** [deadargelim] *)

val add_function_attrs : manager -> unit  (** [cgscc(function-attrs)] *)

val add_function_inlining : manager -> unit  (** [cgscc(inline)] *)

val add_always_inliner : manager -> unit  (** [always-inline] *)

val add_global_dce : manager -> unit  (** [globaldce] *)

val add_global_optimizer : manager -> unit  (** [globalopt] *)

val add_prune_eh : manager -> unit  (** [cgscc(function-attrs),function(simplifycfg)] *)

val add_ipsccp : manager -> unit  (** [ipsccp] *)

val add_ipc_propagation : manager -> unit  (** [ipsccp] *)

val add_strip_dead_prototypes : manager -> unit  (** [strip-dead-prototypes] *)

val add_strip_symbols : manager -> unit  (** [strip] *)

val add_internalize : manager -> all_but_main:bool -> unit
(** [internalize], which leaves [main] visible if [all_but_main]. *)
