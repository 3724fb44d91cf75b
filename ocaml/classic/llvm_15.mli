(** The interface of {!Passes}, for programs written for LLVM 15. There, [pointer_type] took the type that is pointed
    to, although the result did not record it. Compile such programs with [-open Llvm_classic.Llvm_15]. *)

include module type of struct include Passes end
(** @inline *)

module Llvm : sig
  include module type of struct include Passes.Llvm end

  val pointer_type : lltype -> lltype
  (** [pointer_type ty] is [ptr], in the context of [ty]. *)

  val qualified_pointer_type : lltype -> int -> lltype
  (** [qualified_pointer_type ty n] is [ptr addrspace(n)], in the context of [ty]. *)
end
