(** {1 Building control flow}

    These functions do not check that a [ret] matches the return type of its function, or that a block ends in exactly
    one terminator. The verifier checks both. A [count] of cases, destinations, clauses or handlers is only a hint of
    how much room to reserve. *)

val build_ret_void : llbuilder -> llvalue
(** [build_ret_void b] is [ret void]. *)

val build_ret : llvalue -> llbuilder -> llvalue
(** [build_ret v b] is [ret v]. *)

val build_aggregate_ret : llvalue array -> llbuilder -> llvalue
(** [build_aggregate_ret fields b] packs [fields] into the function's return type, and returns that.
    @raise Misuse unless [fields] have the types of the first fields of the return type. *)

val build_br : llbasicblock -> llbuilder -> llvalue
(** [build_br bb b] is [br label bb]. *)

val build_cond_br : llvalue -> llbasicblock -> llbasicblock -> llbuilder -> llvalue
(** [build_cond_br c yes no b] is [br c, label yes, label no].
    @raise Misuse unless [c] is an [i1]. *)

val build_switch : llvalue -> llbasicblock -> int -> llbuilder -> llvalue
(** [build_switch v default count b] is a [switch] on [v] with no case yet; see {!add_case}.
    @raise Misuse unless [v] is an integer. *)

val build_indirect_br : llvalue -> int -> llbuilder -> llvalue
(** [build_indirect_br address count b] is an [indirectbr] with no target yet; see {!add_destination}.
    @raise Misuse unless [address] is a pointer. *)

val build_unreachable : llbuilder -> llvalue
(** [build_unreachable b] is [unreachable]. *)

val build_phi : (llvalue * llbasicblock) list -> string -> llbuilder -> llvalue
(** [build_phi incoming name b] is a [phi] of these values and predecessors.
    @raise Misuse if the list is empty, or its values differ in type. *)

val build_empty_phi : lltype -> string -> llbuilder -> llvalue
(** [build_empty_phi ty name b] is a [phi] of type [ty] with no value yet; see {!add_incoming}. *)

val build_select : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_select c x y name b] is [select c, x, y].
    @raise Misuse unless [x] and [y] share a type, and [c] is an [i1] or a vector with an [i1] for each lane. *)

(** {2 Calls}

    Each of these raises {!Misuse} unless the callee is a pointer and the arguments suit the function type. A call that
    returns [void] must be given the name [""]. An operand bundle is a tag and its values. *)

val build_call : lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue
(** [build_call ty callee args name b] is a [call] of [callee], where [ty] is its function type. *)

val build_call_with_operand_bundles :
  lltype -> llvalue -> llvalue array -> (string * llvalue array) array -> string -> llbuilder -> llvalue
(** [build_call_with_operand_bundles ty callee args bundles name b] is {!build_call} with bundles. *)

val build_invoke :
  lltype -> llvalue -> llvalue array -> llbasicblock -> llbasicblock -> string -> llbuilder -> llvalue
(** [build_invoke ty callee args normal unwind name b] is a call that continues at [normal] if [callee] returns, and at
    [unwind] if it throws. *)

val build_invoke_with_operand_bundles :
  lltype -> llvalue -> llvalue array -> llbasicblock -> llbasicblock -> (string * llvalue array) array -> string ->
  llbuilder -> llvalue
(** [build_invoke_with_operand_bundles ty callee args normal unwind bundles name b] is {!build_invoke}
    with bundles. *)

val build_callbr :
  lltype -> llvalue -> llbasicblock -> llbasicblock array -> llvalue array -> (string * llvalue array) array ->
  string -> llbuilder -> llvalue
(** [build_callbr ty asm default targets args bundles name b] calls inline assembly that falls through
    to [default] or jumps to one of [targets]. *)

val build_va_arg : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_va_arg list ty name b] takes the next variadic argument, of type [ty].
    @raise Misuse unless [list] is a pointer. *)

(** {2 Exceptions} *)

val build_landingpad : lltype -> llvalue -> int -> string -> llbuilder -> llvalue
(** [build_landingpad ty personality count name b] is a [landingpad] with no clause yet; see {!add_clause}. It makes
    [personality] the personality function of the enclosing function. *)

val build_resume : llvalue -> llbuilder -> llvalue
(** [build_resume exn b] is [resume exn], which continues unwinding. *)

val build_catchswitch : llvalue option -> llbasicblock option -> int -> string -> llbuilder -> llvalue
(** [build_catchswitch parent unwind count name b] is a [catchswitch] within the pad [parent], with no
    handler yet; see {!add_handler}. With no [unwind] block it unwinds to the caller. *)

val build_catchpad : llvalue -> llvalue array -> string -> llbuilder -> llvalue
(** [build_catchpad switch args name b] is a [catchpad] within the [catchswitch]. *)

val build_cleanuppad : llvalue option -> llvalue array -> string -> llbuilder -> llvalue
(** [build_cleanuppad parent args name b] is a [cleanuppad] within the pad [parent]. *)

val build_catchret : llvalue -> llbasicblock -> llbuilder -> llvalue
(** [build_catchret pad bb b] leaves the [catchpad] and continues at [bb]. *)

val build_cleanupret : llvalue -> llbasicblock option -> llbuilder -> llvalue
(** [build_cleanupret pad unwind b] leaves the [cleanuppad], and unwinds to a block or to the caller. *)
