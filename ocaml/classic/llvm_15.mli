(** {!Passes}, for programs written for LLVM 15, whose pointer types named a pointee and forgot it:
    compile them with [-open Llvm_classic.Llvm_15]. *)

include module type of struct include Passes end
(** @inline *)

module Llvm : sig
  include module type of struct include Passes.Llvm end

  val pointer_type : lltype -> lltype
  (** [pointer_type ty] is [ptr], in the context of [ty]. *)

  val qualified_pointer_type : lltype -> int -> lltype
  (** [qualified_pointer_type ty n] is [ptr addrspace(n)], in the context of [ty]. *)
end
