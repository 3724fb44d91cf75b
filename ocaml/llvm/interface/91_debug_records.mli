(** {1 Source locations and debug records}

    [Llvm_debuginfo] creates what these functions read. *)

val debug_loc_directory : llvalue -> string
(** [debug_loc_directory v] is the source directory of an instruction, function or global variable,
    or [""] if it has no debug information. *)

val debug_loc_filename : llvalue -> string
(** [debug_loc_filename v] is the name of the source file of an instruction, function or global variable, or [""] if it
    has no debug information. *)

val debug_loc_line : llvalue -> int
(** [debug_loc_line v] is the source line of an instruction, function or global variable, or 0 if it has no debug
    information. *)

val debug_loc_column : llvalue -> int
(** [debug_loc_column i] is the source column of the instruction [i], or 0. *)

(** What a debug record says: where a label is, where a variable lives, what its value is, or which
    store assigns it. [DeclareValue] is a value that holds for the variable's whole life. *)
module DbgRecordKind : sig
  type t = Label | Declare | Value | Assign | DeclareValue
end

val dbg_records : llvalue -> lldbgrecord array
(** [dbg_records i] is the debug records that come just before the instruction [i], in order. *)

val first_dbg_record : llvalue -> lldbgrecord option
(** [first_dbg_record i] is the first of [dbg_records i]. *)

val last_dbg_record : llvalue -> lldbgrecord option
(** [last_dbg_record i] is the last of [dbg_records i]. *)

val next_dbg_record : lldbgrecord -> lldbgrecord option
(** [next_dbg_record r] is the record after [r], among those that precede the same instruction. *)

val previous_dbg_record : lldbgrecord -> lldbgrecord option
(** [previous_dbg_record r] is the record before [r], among those that precede the same instruction. *)

val dbg_record_kind : lldbgrecord -> DbgRecordKind.t
(** [dbg_record_kind r] is the kind of [r]. *)

val dbg_record_location : lldbgrecord -> llmetadata
(** [dbg_record_location r] is the [DILocation] of [r]. *)

val dbg_record_label : lldbgrecord -> llmetadata
(** [dbg_record_label r] is the [DILabel] of [r].
    @raise Misuse unless [r] is a label record. *)

val dbg_record_variable : lldbgrecord -> llmetadata
(** [dbg_record_variable r] is the [DILocalVariable] of [r].
    @raise Misuse if [r] is a label record. So do {!dbg_record_expression} and {!dbg_record_values}. *)

val dbg_record_expression : lldbgrecord -> llmetadata
(** [dbg_record_expression r] is the [DIExpression] that computes the variable from its values. *)

val dbg_record_values : lldbgrecord -> llvalue array
(** [dbg_record_values r] is the values from which the variable is computed: usually one. *)

val string_of_lldbgrecord : lldbgrecord -> string
(** [string_of_lldbgrecord r] is the text of [r], such as [#dbg_value(i32 %x, ...)]. *)
