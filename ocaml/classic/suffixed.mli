(** The functions that LLVM 15 added, and that LLVM 16 kept without the [2]. *)

module type S = sig
  type llvalue
  type lltype
  type llbuilder := Llvm.llbuilder
  type llbasicblock := Llvm.llbasicblock

  val set_opaque_pointers : Llvm.llcontext -> bool -> unit
  (** With LLVM 14's interface, [set_opaque_pointers c true] makes [pointer_type] forget its pointee in [c]. With the
      interfaces of later versions, pointers are always opaque. *)

  val pointer_type2 : Llvm.llcontext -> lltype
  (** [pointer_type2 c] is [ptr]. *)

  val qualified_pointer_type2 : Llvm.llcontext -> int -> lltype
  (** [qualified_pointer_type2 c n] is [ptr addrspace(n)]. *)

  (** Each of the remaining functions takes the type that its pointer points to. *)

  val const_gep2 : lltype -> llvalue -> llvalue array -> llvalue
  val add_alias2 : Llvm.llmodule -> lltype -> int -> llvalue -> string -> llvalue
  val build_load2 : lltype -> llvalue -> string -> llbuilder -> llvalue
  val build_gep2 : lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue
  val build_in_bounds_gep2 : lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue
  val build_struct_gep2 : lltype -> llvalue -> int -> string -> llbuilder -> llvalue
  val build_ptrdiff2 : lltype -> llvalue -> llvalue -> string -> llbuilder -> llvalue
  val build_call2 : lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue

  val build_invoke2 :
    lltype -> llvalue -> llvalue array -> llbasicblock -> llbasicblock -> string -> llbuilder -> llvalue
end
