(** {1 Builders}

    A builder with no position folds constants and makes instructions that are in no block; what needs a
    module, such as an [alloca] or a [load], raises. Once its block is deleted, or the instruction that it
    stands before, a builder raises until it is positioned again. *)

val builder : llcontext -> llbuilder
(** A new builder with no position. *)

val builder_at : llcontext -> (llbasicblock, llvalue) llpos -> llbuilder
(** [builder_at c place] is a new builder at [place]. *)

val builder_before : llcontext -> llvalue -> llbuilder
(** [builder_before c i] is a new builder just before the instruction [i]. *)

val builder_at_end : llcontext -> llbasicblock -> llbuilder
(** [builder_at_end c bb] is a new builder at the end of [bb]. *)

val position_builder : (llbasicblock, llvalue) llpos -> llbuilder -> unit
(** [position_builder place b] moves [b] to [place]. *)

val position_builder_before_dbg_records : (llbasicblock, llvalue) llpos -> llbuilder -> unit
(** As {!position_builder}, but ahead of the debug records that precede an instruction. *)

val position_before : llvalue -> llbuilder -> unit
(** [position_before i b] moves [b] to just before [i], and gives it the debug location of [i]. *)

val position_before_dbg_records : llvalue -> llbuilder -> unit
(** As {!position_before}, but ahead of the debug records that precede the instruction. *)

val position_at_end : llbasicblock -> llbuilder -> unit
(** [position_at_end bb b] moves [b] to the end of [bb]. *)

val clear_insertion_position : llbuilder -> unit
(** Leaves the builder with no position. *)

val insertion_block : llbuilder -> llbasicblock
(** The block that the builder inserts into.
    @raise Not_found if it has no position. *)

val builder_context : llbuilder -> llcontext
(** The context that the builder was made in. *)
