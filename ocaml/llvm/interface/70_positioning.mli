(** {1 Builders}

    A builder inserts instructions at its position, which is the end of a block or just before an instruction.

    A builder with no position still folds constants, and makes instructions that are in no block. Building an
    instruction that needs a module, such as an [alloca] or a [load], raises. If the builder's block is deleted, or the
    instruction that it is positioned before, the builder raises until it is positioned again. *)

val builder : llcontext -> llbuilder
(** [builder c] is a new builder with no position. *)

val builder_at : llcontext -> (llbasicblock, llvalue) llpos -> llbuilder
(** [builder_at c place] is a new builder at [place]. *)

val builder_before : llcontext -> llvalue -> llbuilder
(** [builder_before c i] is a new builder just before the instruction [i]. *)

val builder_at_end : llcontext -> llbasicblock -> llbuilder
(** [builder_at_end c bb] is a new builder at the end of [bb]. *)

val position_builder : (llbasicblock, llvalue) llpos -> llbuilder -> unit
(** [position_builder place b] moves [b] to [place]. *)

val position_builder_before_dbg_records : (llbasicblock, llvalue) llpos -> llbuilder -> unit
(** [position_builder_before_dbg_records place b] is like {!position_builder}, but puts [b] ahead of the debug records
    that precede an instruction. *)

val position_before : llvalue -> llbuilder -> unit
(** [position_before i b] moves [b] to just before [i], and gives it the debug location of [i]. *)

val position_before_dbg_records : llvalue -> llbuilder -> unit
(** [position_before_dbg_records i b] is like {!position_before}, but puts [b] ahead of the debug records that precede
    [i]. *)

val position_at_end : llbasicblock -> llbuilder -> unit
(** [position_at_end bb b] moves [b] to the end of [bb]. *)

val clear_insertion_position : llbuilder -> unit
(** [clear_insertion_position b] leaves [b] with no position. *)

val insertion_block : llbuilder -> llbasicblock
(** [insertion_block b] is the block that [b] inserts into.
    @raise Not_found if it has no position. *)

val builder_context : llbuilder -> llcontext
(** [builder_context b] is the context that [b] was made in. *)
