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

(** {1 Passes in OCaml}

    A pass says whether it changed the IR. The bindings see every edit too, so a pass that
    wrongly says [false] does no harm. After a pass has edited anything, its function or module
    is verified. If that fails or the pass raises, no further pass runs, and the exception comes
    out of {!run_passes} with the IR as the pass left it.

    While a pass runs, only its own thread may use the context, and the run's options and target
    machine are busy. A handle that it keeps lives until its value is removed. A pass runs on
    [optnone] functions too. *)

val register_function_pass : llpassbuilder_options -> string -> (Llvm.llvalue -> bool) -> unit
(** [register_function_pass options name pass] makes [name] run [pass] on each function with a body,
    in any pipeline that is run with [options]. It replaces an earlier pass of that name.

    The pass may read the whole module, edit its function, and add or change global variables and
    declarations. A call that would edit another function, or delete a global, raises {!Llvm.Misuse}.
    @raise Llvm.Misuse if LLVM has a pass called [name], or [name] is empty or holds a space or
    one of [,()<>]. *)

val register_module_pass : llpassbuilder_options -> string -> (Llvm.llmodule -> bool) -> unit
(** [register_module_pass options name pass] is {!register_function_pass} for a pass that gets the
    module, and may do anything to it but dispose it. *)

(** The places where the default pipelines, such as [default<O2>], take more passes. Function passes
    fit at any of them, and module passes at those marked so. *)
module ExtensionPoint : sig
  type t =
    | PipelineStart  (** Before all else. It takes module passes. *)
    | PipelineEarlySimplification  (** After a first clean-up, and before inlining. It takes module passes. *)
    | Peephole  (** After each run of [instcombine]. *)
    | ScalarOptimizerLate  (** Near the end of each function's simplification, in the inliner's walk. *)
    | CGSCCOptimizerLate  (** After inlining into a function, and before simplifying it. *)
    | OptimizerEarly  (** When inlining is over. It takes module passes. *)
    | VectorizerStart  (** Before the vectorisers. *)
    | VectorizerEnd  (** After them. *)
    | OptimizerLast  (** At the end. It takes module passes. *)
    | FullLinkTimeOptimizationEarly  (** At the start of [lto<O2>]. It takes module passes. *)
    | FullLinkTimeOptimizationLast  (** At its end. It takes module passes. *)
end

val register_at_extension_point : llpassbuilder_options -> ExtensionPoint.t -> string -> unit
(** [register_at_extension_point options point passes] makes the default pipelines run [passes] at
    [point]. It is a pass's name, or any pipeline. One that is malformed or does not fit there makes the
    run an [Error]. *)

val load_plugin : llpassbuilder_options -> string -> (unit, string) result
(** [load_plugin options path] loads a plugin as [opt -load-pass-plugin] does, for the runs with
    [options]. It must be built for this version of LLVM, and stays loaded until the process ends. *)

(** {1 Seeing what runs}

    These callbacks may read the IR, but not edit it. They are not called for the managers and
    adaptors that only run other passes. An exception stops the run, as one from a pass does. *)

(** What a pass runs on. *)
module PassUnit : sig
  type t =
    | Module of Llvm.llmodule
    | Function of Llvm.llvalue
    | Loop of Llvm.llbasicblock  (** The loop with this header. *)
    | Component of Llvm.llvalue list  (** A function, or several that call one another. *)
    | Deleted  (** A loop or a component that the pass has done away with. *)
end

val register_before_pass : llpassbuilder_options -> (string -> PassUnit.t -> unit) -> unit
(** [register_before_pass options f] has [f name unit] called before each pass. *)

val register_after_pass :
  llpassbuilder_options -> (string -> PassUnit.t -> changed:bool -> seconds:float -> unit) -> unit
(** [register_after_pass options f] has [f name unit ~changed ~seconds] called after each pass.
    [changed] is whether the pass may have changed the IR. [seconds] is the time that it took by the
    clock, with the analyses that it asked for. *)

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
