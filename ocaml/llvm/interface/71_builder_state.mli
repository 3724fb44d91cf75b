(** {1 Building instructions}

    A [build_*] function inserts an instruction at the position of its builder, and returns it. If all operands are
    constants it may return a constant instead, and insert nothing. The string before the builder names the result: [""]
    leaves it numbered, and a name that is already in use gets a suffix.

    A builder with no position makes instructions that are in no block. Allocations, loads, stores, atomics and global
    strings need a module, so they then raise {!Misuse}. *)

val insert_into_builder : llvalue -> string -> llbuilder -> unit
(** [insert_into_builder i name b] inserts the instruction [i] at [b], and names it.
    @raise Misuse if [i] is already in a block. *)

(** {2 What a builder attaches} *)

val set_current_debug_location : llbuilder -> llvalue -> unit
(** [set_current_debug_location b location] attaches [location] to all that [b] builds from now on.
    @raise Misuse unless [location] is a [DILocation] as a value, or {!mdnull}. *)

val clear_current_debug_location : llbuilder -> unit
(** [clear_current_debug_location b] makes [b] attach no debug location. *)

val current_debug_location : llbuilder -> llvalue option
(** [current_debug_location b] is the debug location that [b] attaches. *)

val set_inst_debug_location : llbuilder -> llvalue -> unit
(** [set_inst_debug_location b i] gives the instruction [i] the debug location of [b], if [b] has one. *)

val default_fpmath_tag : llbuilder -> llmetadata option
(** [default_fpmath_tag b] is the [!fpmath] node that [b] attaches to floating-point operations. *)

val set_default_fpmath_tag : llbuilder -> llmetadata option -> unit
(** [set_default_fpmath_tag b tag] sets or clears the [!fpmath] node that [b] attaches to floating-point operations.
    @raise Misuse unless [tag] is a constant, or a node that neither is nor holds a temporary node. *)
