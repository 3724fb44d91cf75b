(** A user's module, which is kept as bitcode and read into a context of its own when it is needed. *)

type phase = Constructors | Destructors

val check : Host.t -> Llvm.llmodule -> unit
(** [check host m] refuses a module that the JIT cannot compile. *)

val to_bitcode : Llvm.llmodule -> string
(** [to_bitcode m] is the bitcode of [m], which it leaves unchanged. *)

val with_text : string -> (Llvm.llmodule -> 'a) -> 'a
(** As {!with_module}, for IR as text. *)

val with_module : string -> (Llvm.llmodule -> 'a) -> 'a
(** [with_module bitcode use] gives [use] that module, and then disposes of its context. *)

val hooks : Llvm.llmodule -> tag:string Lazy.t -> (phase * int * string) list
(** [hooks m ~tag] lists each constructor's and destructor's priority, and the name that {!normalise} gives it. *)

val normalise : Host.t -> tag:string Lazy.t -> Llvm.llmodule -> unit
(** [normalise host ~tag m] fits [m] to the host, and rewrites what ORC cannot link or an optimiser might drop. *)
