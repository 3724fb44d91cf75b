(** {1 Call sites}

    A call site is a [call], an [invoke] or a [callbr]. *)

val called_value : llvalue -> llvalue
(** [called_value call] is what the call site calls: a function, inline assembly or any pointer. *)

val called_function_type : llvalue -> lltype
(** [called_function_type call] is the type of the call, which may differ from the callee's own. *)

val num_arg_operands : llvalue -> int
(** [num_arg_operands i] counts the arguments of a call site, a [catchpad] or a [cleanuppad]. They
    are its first operands. *)

val operand_bundles : llvalue -> (string * llvalue array) array
(** [operand_bundles call] is the tag and the values of each operand bundle of the call site. *)

val instruction_call_conv : llvalue -> int
(** [instruction_call_conv call] is the calling convention of the call site; see {!CallConv}. *)

val set_instruction_call_conv : int -> llvalue -> unit
(** [set_instruction_call_conv conv call] sets the calling convention of the call site. If it differs from the callee's,
    the call has undefined behaviour.
    @raise Misuse unless [conv] is from 0 to 1023. *)

(** {2 Attributes of call sites} *)

val add_call_site_attr : llvalue -> llattribute -> AttrIndex.t -> unit
(** [add_call_site_attr call attr index] puts [attr] on the call, its result or an argument. *)

val call_site_attrs : llvalue -> AttrIndex.t -> llattribute array
(** [call_site_attrs call index] is the attributes at [index], without those of the callee. *)

val enum_call_site_attr : llvalue -> llattrkind -> AttrIndex.t -> llattribute option
(** [enum_call_site_attr call kind index] is the attribute of that kind at [index]. *)

val string_call_site_attr : llvalue -> string -> AttrIndex.t -> llattribute option
(** [string_call_site_attr call key index] is the string attribute with that key at [index]. *)

val remove_enum_call_site_attr : llvalue -> llattrkind -> AttrIndex.t -> unit
(** [remove_enum_call_site_attr call kind index] removes the attribute of that kind, if it is there. *)

val remove_string_call_site_attr : llvalue -> string -> AttrIndex.t -> unit
(** [remove_string_call_site_attr call key index] removes the attribute with that key, if it is there. *)

val set_instr_param_alignment : llvalue -> int -> AttrIndex.t -> unit
(** [set_instr_param_alignment call bytes index] puts [align bytes] on the result or an argument.
    @raise Misuse unless [bytes] is a power of two. *)

(** {2 Tail calls} *)

(** The keyword that IR writes before [call] to mark a tail call. *)
module TailCallKind : sig
  type t =
    | None
    | Tail  (** The callee does not touch the caller's stack, so the call may become a jump. *)
    | MustTail  (** The call must become a jump. *)
    | NoTail  (** The call must not become a jump. *)
end

val is_tail_call : llvalue -> bool
(** [is_tail_call i] tells whether the [call] [i] is marked [tail] or [musttail]. *)

val set_tail_call : bool -> llvalue -> unit
(** [set_tail_call flag i] marks the [call] [i] as [tail], or removes its marker. *)

val tail_call_kind : llvalue -> TailCallKind.t
(** [tail_call_kind i] is the marker of the [call] [i]. *)

val set_tail_call_kind : TailCallKind.t -> llvalue -> unit
(** [set_tail_call_kind kind i] replaces the marker of the [call] [i]. *)
