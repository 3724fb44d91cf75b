(** Which functions of a module call which, by [call], [invoke] or [callbr]. Declarations and intrinsics are functions
    like any other. Asking about a function that was not in the module when the graph was computed raises
    [Llvm.Misuse]. *)

open Llvm

type t

val callee : llvalue -> llvalue option
(** [callee i] is the function that the instruction [i] calls by name, directly or through an alias. *)

val compute : llmodule -> t
(** [compute m] is the call graph of [m], in linear time. *)

val functions : t -> llvalue list
(** [functions graph] is the functions of [graph], in the module's order. *)

val callees : t -> llvalue -> llvalue list
(** [callees graph f] is the functions that [f] calls by name, each once, in the order of their first calls. *)

val callers : t -> llvalue -> llvalue list
(** [callers graph f] is the functions that call [f] by name, each once, in the module's order. *)

val indirect_calls : t -> llvalue -> llvalue list
(** [indirect_calls graph f] is the instructions of [f] that call through a pointer, which may lead anywhere.
    Inline assembly is not among them. *)

val components : t -> llvalue list list
(** [components graph] is the strongly connected components of [graph]: the groups of functions that can reach each
    other. A group comes before those that call it. *)

val is_recursive : t -> llvalue -> bool
(** [is_recursive graph f] is whether calls by name lead from [f] back to it. *)
