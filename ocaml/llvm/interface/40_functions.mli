(** {1 Functions} *)

val declare_function : string -> lltype -> llmodule -> llvalue
(** [declare_function name fty m] is the function [name] of [m], whatever its type.
    If there is none, it adds a declaration of the function type [fty]. *)

val define_function : string -> lltype -> llmodule -> llvalue
(** [define_function name fty m] adds a function with one empty block, [entry].
    If [name] is taken, even by a declaration, the new function gets a suffix. *)

val lookup_function : string -> llmodule -> llvalue option
(** [lookup_function name m] is the function called [name]. *)

val function_call_conv : llvalue -> int
(** [function_call_conv f] is the number of the calling convention of [f]. {!CallConv} names some. *)

val set_function_call_conv : int -> llvalue -> unit
(** [set_function_call_conv n f] sets the calling convention of [f]. Calls of [f] do not change: give each the same
    convention with {!set_instruction_call_conv}.
    @raise Misuse unless [n] is from 0 to 1023. *)

val gc : llvalue -> string option
(** [gc f] is the name of the garbage collection strategy of [f]. *)

val set_gc : string option -> llvalue -> unit
(** [set_gc name f] sets or removes the garbage collection strategy of [f]. The name is not checked here, since only
    passes and back ends need to know it. *)

val personality_fn : llvalue -> llvalue option
(** [personality_fn f] is the personality function of [f], which the unwinder calls when an exception reaches a frame of
    [f]. *)

val set_personality_fn : llvalue -> llvalue -> unit
(** [set_personality_fn routine f] makes the constant [routine] the personality function of [f]. *)

val remove_personality_fn : llvalue -> unit
(** [remove_personality_fn f] leaves [f] with no personality function. *)

val prefix_data : llvalue -> llvalue option
(** [prefix_data f] is the constant laid out just before the entry point of [f]. *)

val set_prefix_data : llvalue -> llvalue -> unit
(** [set_prefix_data data f] lays out the constant [data] just before the entry point of [f]. *)

val prologue_data : llvalue -> llvalue option
(** [prologue_data f] is the constant laid out at the entry point of [f], which runs as code. *)

val set_prologue_data : llvalue -> llvalue -> unit
(** [set_prologue_data data f] lays out the constant [data] at the entry point of [f], where it runs as code. *)
