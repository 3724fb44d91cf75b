(** {1 Exception handling} *)

val get_normal_dest : llvalue -> llbasicblock
(** [get_normal_dest i] is where the [invoke] [i] goes when its callee returns. *)

val set_normal_dest : llvalue -> llbasicblock -> unit
(** [set_normal_dest i bb] makes the [invoke] [i] go to [bb] when its callee returns. *)

val get_unwind_dest : llvalue -> llbasicblock
(** [get_unwind_dest i] is where an [invoke], a [cleanupret] or a [catchswitch] unwinds to.
    @raise Misuse if [i] unwinds to the caller. *)

val set_unwind_dest : llvalue -> llbasicblock -> unit
(** [set_unwind_dest i bb] makes an [invoke], a [cleanupret] or a [catchswitch] unwind to [bb].
    @raise Misuse if [i] unwinds to the caller. *)

val unwinds_to_caller : llvalue -> bool
(** [unwinds_to_caller i] tells whether an [invoke], a [cleanupret] or a [catchswitch] has no block
    to unwind to. *)

(** {2 Landing pads} *)

val is_cleanup : llvalue -> bool
(** [is_cleanup pad] tells whether the [landingpad] is entered even when no clause matches. *)

val set_cleanup : llvalue -> bool -> unit
(** [set_cleanup pad flag] sets or clears [cleanup] on the [landingpad]. *)

val add_clause : llvalue -> llvalue -> unit
(** [add_clause pad k] adds a clause for the constant [k]: a [filter] if [k] is an array, and otherwise a [catch]. *)

val landingpad_clauses : llvalue -> llvalue array
(** [landingpad_clauses pad] is the constant of each clause of the [landingpad]. *)

(** {2 Funclets} *)

val add_handler : llvalue -> llbasicblock -> unit
(** [add_handler switch bb] makes [bb] the last handler that the [catchswitch] tries. *)

val catchswitch_handlers : llvalue -> llbasicblock array
(** [catchswitch_handlers switch] is the handlers of the [catchswitch], in the order it tries them. *)

val parent_catchswitch : llvalue -> llvalue
(** [parent_catchswitch pad] is the [catchswitch] that the [catchpad] is within. *)

val set_parent_catchswitch : llvalue -> llvalue -> unit
(** [set_parent_catchswitch pad switch] puts the [catchpad] within the [catchswitch]. *)
