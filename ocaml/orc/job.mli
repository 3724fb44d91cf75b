(** Work that is done without the JIT's lock: compiling a module, and running a generator. *)

open State

val run : jit -> task -> is_needed:(unit -> bool) -> (job -> unit) -> unit
(** [run jit task ~is_needed work] waits while another thread compiles the same code, or while generators would run on
    two threads. Then it runs [work], if [is_needed ()] still holds under the lock. *)

val call_user : job -> ('a -> unit) -> 'a -> unit
(** [call_user job f x] runs the user's [f x], which an effect may suspend and never resume. So other threads wait for
    it only for a while, and then do the work themselves. *)

val await_others : jit -> unit
(** [await_others jit] waits, in the same way, for the transforms and generators of other threads. *)

val is_inside : jit -> (task -> bool) -> bool
(** [is_inside jit chosen] holds if the caller is user code that runs for a task that [chosen] accepts. *)
