(** LLVM's verifier, and its viewer of control-flow graphs. *)

val verify_module : Llvm.llmodule -> string option
(** [verify_module m] is [None] if [m] is valid, or else the verifier's report. After LLVM's own words, a line that
    starts with [note:] may name the function that has the first problem, and say how to mend it. *)

val verify_function : Llvm.llvalue -> bool
(** [verify_function f] tells whether the function [f] is valid. *)

val function_report : Llvm.llvalue -> string option
(** [function_report f] is [None] if the function [f] is valid, or else the
    verifier's report. *)

val assert_valid_module : Llvm.llmodule -> unit
(** [assert_valid_module m] returns if [m] is valid. Otherwise it prints the
    report on the standard error and {b aborts the process}. *)

val assert_valid_function : Llvm.llvalue -> unit
(** [assert_valid_function f] is {!assert_valid_module} for one function. *)

val view_function_cfg : Llvm.llvalue -> unit
(** [view_function_cfg f] writes the control-flow graph of [f] to a temporary
    Graphviz file, names it on the standard error, and opens it in a viewer if
    there is one.
    @raise Llvm.Misuse if [f] uses a value or a block that is not in it. *)

val view_function_cfg_only : Llvm.llvalue -> unit
(** [view_function_cfg_only f] is {!view_function_cfg} without the instructions. *)
