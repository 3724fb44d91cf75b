(** Lists of passes, for a module or for one function at a time.

    A run raises [Misuse] if the IR is invalid. If the module has no data layout, the run gives it the layout of its
    triple, or else that of this computer. *)

type 'a t = 'a Pipeline.t
type any = [ `Module | `Function ]

val create : unit -> [ `Module ] t
(** [create ()] is an empty list of passes for modules. *)

val create_function : Llvm.llmodule -> [ `Function ] t
(** [create_function m] is an empty list of passes for the functions of [m]. *)

val run_module : Llvm.llmodule -> [ `Module ] t -> bool
(** [run_module m pm] runs the passes, and tells whether they changed [m]. *)

val run_function : Llvm.llvalue -> [ `Function ] t -> bool
(** [run_function f pm] runs the passes if [f] has a body, and tells whether an instruction or operand changed. *)

val initialize : [ `Function ] t -> bool
(** [initialize pm] is [false]: no pass needs it any more. *)

val finalize : [ `Function ] t -> bool
(** [finalize pm] is [false]: no pass needs it any more. *)

val dispose : [< any ] t -> unit
(** [dispose pm] makes any further use of [pm] raise. *)
