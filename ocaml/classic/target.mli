(** Targets and data layouts, for classic types and values. *)

include module type of struct include Passes.Llvm_target end

module DataLayout : sig
  include module type of struct include Llvm_target.DataLayout end

  val intptr_type : Llvm.llcontext -> t -> Lltype.t
  val qualified_intptr_type : Llvm.llcontext -> int -> t -> Lltype.t
  val size_in_bits : Lltype.t -> t -> Int64.t
  val store_size : Lltype.t -> t -> Int64.t
  val abi_size : Lltype.t -> t -> Int64.t
  val abi_align : Lltype.t -> t -> int
  val stack_align : Lltype.t -> t -> int
  val preferred_align : Lltype.t -> t -> int
  val preferred_align_of_global : Llvalue.t -> t -> int
  val element_at_offset : Lltype.t -> Int64.t -> t -> int
  val offset_of_element : Lltype.t -> int -> t -> Int64.t
end
