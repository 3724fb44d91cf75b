(** The IR that stands between OCaml and compiled code. *)

val trampoline : ?callee:Shape.t -> Shape.t -> name:string -> string
(** [trampoline ?callee call ~name] defines [i64 name(ptr f, ptr words)], which
    calls [f] with [words], the last argument first. *)

val closure : Shape.t -> name:string -> int64 * int64 -> string
(** [closure shape ~name (entry, closure)] defines [name], which hands its arguments to that closure. *)

val lazy_stubs : (string * bool) list -> int64 * int64 -> string
(** [lazy_stubs functions (entry, closure)] defines each [(name, is_weak)]. On its
    first call, one asks the closure for its body's address, by its index. *)
