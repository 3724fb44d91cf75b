(** Adding code to a JIT. [Llvm_orc] documents each of these. *)

open State

val add_module : ?tracker:tracker -> jit -> Llvm.llmodule -> unit
val add_lazy_module : ?tracker:tracker -> jit -> Llvm.llmodule -> unit
val add_object : ?tracker:tracker -> jit -> Llvm.llmemorybuffer -> unit
val define_address : ?tracker:tracker -> jit -> string -> nativeint -> unit
val define_bigarray : ?tracker:tracker -> jit -> string -> (_, _, _) Bigarray.Array1.t -> unit
val define_closure : ?tracker:tracker -> jit -> string -> ('a -> 'b) Signature.t -> ('a -> 'b) -> unit
