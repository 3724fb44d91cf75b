(** A function's type and calling convention, as IR text that outlives its context. *)

type parameter = { ty : string; attributes : string }
type t = { result : string; parameters : parameter list; is_var_arg : bool; convention : int }

val of_function : layout:string -> Llvm.llvalue -> t
(** [of_function ~layout f] has the attributes of [f] that decide how arguments are passed. *)

val to_string : t -> string
(** [to_string shape] is its function type. *)

val accepts : t -> t -> bool
(** [accepts callee call] holds if [call] has the result and the fixed parameters of [callee]. *)
