(** Compiles bitcode to an object file, through the user's transform, the cache, the pass pipeline and code generation.
    It does not need the JIT's lock. *)

type t

type input = {
  bitcode : string;
  expectations : Symbol.expectations;
  tag : string Lazy.t;  (** The tag of its {!Hidden} names. It is already forced if there are any. *)
  bodies : (string * string) list;  (** The functions that have a stub, each with the name that its body takes. *)
}

type output = { object_file : string; expectations : Symbol.expectations }

val create : Host.t -> pipeline:string option -> cache:(string * int) option -> t
(** [create host ~pipeline ~cache] refuses a pipeline that cannot run. A cache has a directory and a size limit. *)

val host : t -> Host.t

val compile : t -> input -> transform:(Llvm.llmodule -> unit) option -> output
(** @raise Fault.Failed if LLVM reports an error. *)
