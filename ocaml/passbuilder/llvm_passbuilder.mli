(** Runs optimisation passes.

    A run verifies what it is about to change. Values that the passes remove die;
    the handles of the others stay valid. *)

type llpassbuilder_options
(** Tuning for a run. One set may serve many runs, one at a time. *)

(** {1 Running} *)

val run_passes :
  Llvm.llmodule -> string -> Llvm_target.TargetMachine.t -> llpassbuilder_options -> (unit, string) result
(** [run_passes m pipeline tm options] runs [pipeline] on [m]. It is written as for
    [opt -passes]: ["default<O2>"], or ["function(mem2reg,instcombine),globaldce"]. The
    result is [Error message] if it is malformed, or a pass reports an error. Unlike in
    [opt], [instcombine] checks that it reached a fixpoint only when asked to.
    @raise Llvm.Misuse if [m] is invalid. *)

val run_passes_on_function :
  Llvm.llvalue -> string -> Llvm_target.TargetMachine.t -> llpassbuilder_options -> (unit, string) result
(** [run_passes_on_function f pipeline tm options] is {!run_passes} for function passes,
    on [f] alone. The rest of the module may be unfinished, and adds nothing to the cost.
    @raise Llvm.Misuse if [f] is invalid or has no body. *)

(** {1 Options} *)

val create_passbuilder_options : unit -> llpassbuilder_options
(** [create_passbuilder_options ()] is a new set of LLVM's default options. *)

val passbuilder_options_set_verify_each : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_verify_each options on] sets whether the IR is verified after
    each pass. *)

val passbuilder_options_set_debug_logging : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_debug_logging options on] sets whether each pass is named on
    the standard error as it runs. *)

val passbuilder_options_set_loop_interleaving : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_loop_interleaving options on] sets whether default pipelines
    interleave the iterations of loops. *)

val passbuilder_options_set_loop_vectorization : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_loop_vectorization options on] asks for loops to be vectorised.
    LLVM 22 overrides it: its pipelines vectorise at [O2], [O3] and [Os], and not otherwise. *)

val passbuilder_options_set_slp_vectorization : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_slp_vectorization options on] asks for straight-line code to be
    vectorised. LLVM 22 overrides it in the same way. *)

val passbuilder_options_set_loop_unrolling : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_loop_unrolling options on] sets whether default pipelines
    unroll loops. *)

val passbuilder_options_set_forget_all_scev_in_loop_unroll : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_forget_all_scev_in_loop_unroll options on] sets whether
    unrolling a loop drops what scalar evolution knows of every loop, not just that one. *)

val passbuilder_options_set_licm_mssa_opt_cap : llpassbuilder_options -> int -> unit
(** [passbuilder_options_set_licm_mssa_opt_cap options n] lets LICM make [n] precise
    MemorySSA queries in a loop. *)

val passbuilder_options_set_licm_mssa_no_acc_for_promotion_cap : llpassbuilder_options -> int -> unit
(** [passbuilder_options_set_licm_mssa_no_acc_for_promotion_cap options n] stops LICM from
    keeping memory in registers in a loop with more than [n] accesses. *)

val passbuilder_options_set_call_graph_profile : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_call_graph_profile options on] sets whether default pipelines
    record call counts for the linker. *)

val passbuilder_options_set_merge_functions : llpassbuilder_options -> bool -> unit
(** [passbuilder_options_set_merge_functions options on] sets whether default pipelines
    merge identical functions. *)

val passbuilder_options_set_inliner_threshold : llpassbuilder_options -> int -> unit
(** [passbuilder_options_set_inliner_threshold options n] makes default pipelines inline
    calls that cost less than [n]; -1 leaves it to the level. *)

val passbuilder_options_set_aa_pipeline : llpassbuilder_options -> string -> unit
(** [passbuilder_options_set_aa_pipeline options names] chooses the alias analyses, as in
    ["basic-aa,tbaa"]. An unknown one makes the run an [Error]. *)

val dispose_passbuilder_options : llpassbuilder_options -> unit
(** [dispose_passbuilder_options options] frees [options]. *)
