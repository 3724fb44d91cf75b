(** MCJIT, the older JIT compiler, called through ctypes. New programs are better
    served by [llvm.orc], which checks signatures and needs no ctypes.

    A module is compiled once, when one of its symbols is first needed; later changes to it have no effect. Compiling
    changes the module as passes do, so the handles of values that it removes die. Any function that compiles raises
    {!Llvm.Misuse} for an invalid module, and {!Error} for code that the back end cannot compile.

    A symbol that is defined nowhere raises {!Error} only when you ask for a global that needs it. A global needs a
    missing function if it calls it on every path, and a missing variable if its machine code or its contents can reach
    that variable. Nothing is linked in that case, so you can define the symbol and ask again. If you ask for any other
    global, the module is linked with a warning, and from then on the globals that need the symbol always raise. Code
    that still calls the missing function, behind a condition or through a pointer, prints a message and ends the
    process. *)

exception Error of string
(** An engine cannot be made, a symbol is missing, or compilation failed. *)

val initialize : unit -> bool
(** [initialize ()] registers the back end for this computer, and tells whether this
    LLVM has one. *)

type llexecutionengine
(** A compiler and the modules that it owns, all of one context. Disposing that context frees the engine too. *)

type llcompileroptions = {
  opt_level : int;  (** From 0 to 3. *)
  code_model : Llvm_target.CodeModel.t;
  no_framepointer_elim : bool;  (** Whether the first module's functions keep a frame pointer. *)
  enable_fast_isel : bool;  (** Whether to ask for the quick instruction selector. *)
}
(** How an engine compiles. *)

val default_compiler_options : llcompileroptions
(** [default_compiler_options] is level 0, the [JITDefault] model, and both flags off. *)

val create : ?options:llcompileroptions -> Llvm.llmodule -> llexecutionengine
(** [create m] is a new engine that owns [m]. The handles of [m] stay valid, but only
    the engine may dispose it.
    @raise Error before {!initialize}, or if [m] has the architecture, the byte order or the pointer size of another
    computer; the caller then still owns [m]. *)

val dispose : llexecutionengine -> unit
(** [dispose ee] frees [ee], its modules and its machine code. *)

val add_module : Llvm.llmodule -> llexecutionengine -> unit
(** [add_module m ee] gives [m] to [ee], unless [ee] has it already.
    @raise Llvm.Misuse if another engine owns [m]. *)

val remove_module : Llvm.llmodule -> llexecutionengine -> unit
(** [remove_module m ee] gives [m] back to the caller. Code compiled from it stays.
    @raise Error if [ee] does not own [m]. *)

val find_function : string -> llexecutionengine -> Llvm.llvalue option
(** [find_function name ee] is the function that a module of [ee] defines as [name]. *)

val run_static_ctors : llexecutionengine -> unit
(** [run_static_ctors ee] compiles every module, and calls the functions that each lists
    in [llvm.global_ctors], by priority.
    @raise Error if one of them is private, and so has no symbol. *)

val run_static_dtors : llexecutionengine -> unit
(** [run_static_dtors ee] is like {!run_static_ctors}, for [llvm.global_dtors]. *)

val run_function_as_main : Llvm.llvalue -> string array -> string array -> llexecutionengine -> int
(** [run_function_as_main f argv environment ee] compiles every module, calls [f] as C
    calls [main], and is what it returns.
    @raise Llvm.Misuse unless [ee] has the body of [f], whose type is one that [main] may have. *)

val data_layout : llexecutionengine -> Llvm_target.DataLayout.t
(** [data_layout ee] is a copy of the layout that [ee] compiles for. *)

val target_machine : llexecutionengine -> Llvm_target.TargetMachine.t
(** [target_machine ee] is a new target machine for the triple and the processor of [ee], which you can use to run
    passes. *)

val add_global_mapping : Llvm.llvalue -> 'a Ctypes.ptr -> llexecutionengine -> unit
(** [add_global_mapping g pointer ee] makes code compiled from now on find the global [g]
    at [pointer], whose memory must outlive that code.
    @raise Llvm.Misuse if [g] has no name or is mapped elsewhere, or [pointer] is null. *)

val get_global_value_address : string -> 'a Ctypes.typ -> llexecutionengine -> 'a
(** [get_global_value_address name typ ee] compiles what the global [name] needs, and is
    the value of type [typ] that is stored there. Nothing checks [typ].
    @raise Error if there is no such global. *)

val get_function_address : string -> 'a Ctypes.typ -> llexecutionengine -> 'a
(** [get_function_address name typ ee] compiles what the function [name] needs, and is its
    address as a [typ], such as [Foreign.funptr (int @-> returning int)]. Nothing checks
    [typ], and the result must not be called once [ee] is disposed.
    @raise Error if there is no such function. *)
