(** A user's module, kept as bitcode until it is needed. *)

type t
type phase = Constructors | Destructors

val check : machine:Llvm_target.TargetMachine.t -> layout:string -> Llvm.llmodule -> unit
(** [check ~machine ~layout m] refuses a module that the JIT cannot compile. *)

val hooks : id:int -> Llvm.llmodule -> (phase * int * string) list
(** [hooks ~id m] has each constructor's and destructor's priority, and the name that {!prepare} gives it. *)

val take : id:int -> Llvm.llmodule -> t
(** [take ~id m] copies [m], and disposes of it. *)

val prepare :
  machine:Llvm_target.TargetMachine.t -> layout:string -> transform:(Llvm.llmodule -> unit) option ->
  rename:(string -> string option) -> t -> string * Symbol.use list
(** [prepare ~machine ~layout ~transform ~rename source] is its bitcode and its
    needs, once it is transformed and its definitions are renamed. *)
