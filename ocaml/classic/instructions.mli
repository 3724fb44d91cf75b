(** {1 Instructions}

    These functions take the type to load, store, index or call from the type of their pointer operand. They raise
    [Misuse] if its pointee is not known, or if an operand has a type that LLVM 14 would not have accepted. *)

type llvalue := Llvalue.t
type lltype := Lltype.t
type llbuilder := Llvm.llbuilder
type llbasicblock := Llvm.llbasicblock

(** The operations of LLVM 14's [atomicrmw]. *)
module AtomicRMWBinOp : sig
  type t = Xchg | Add | Sub | And | Nand | Or | Xor | Max | Min | UMax | UMin | FAdd | FSub
end

val build_alloca : lltype -> string -> llbuilder -> llvalue
val build_array_alloca : lltype -> llvalue -> string -> llbuilder -> llvalue
val build_malloc : lltype -> string -> llbuilder -> llvalue
val build_array_malloc : lltype -> llvalue -> string -> llbuilder -> llvalue
val build_free : llvalue -> llbuilder -> llvalue
val build_load : llvalue -> string -> llbuilder -> llvalue
val build_store : llvalue -> llvalue -> llbuilder -> llvalue

val build_atomicrmw :
  AtomicRMWBinOp.t -> llvalue -> llvalue -> Llvm.AtomicOrdering.t -> bool -> string -> llbuilder -> llvalue

val build_gep : llvalue -> llvalue array -> string -> llbuilder -> llvalue
val build_in_bounds_gep : llvalue -> llvalue array -> string -> llbuilder -> llvalue
val build_struct_gep : llvalue -> int -> string -> llbuilder -> llvalue
val build_ptrdiff : llvalue -> llvalue -> string -> llbuilder -> llvalue

val build_global_stringptr : string -> string -> llbuilder -> llvalue
(** [build_global_stringptr text name b] is an [i8*]. *)

val build_call : llvalue -> llvalue array -> string -> llbuilder -> llvalue
(** [build_call f arguments name b] drops [name] if [f] returns nothing. *)

val build_invoke : llvalue -> llvalue array -> llbasicblock -> llbasicblock -> string -> llbuilder -> llvalue
val build_ret : llvalue -> llbuilder -> llvalue
val build_aggregate_ret : llvalue array -> llbuilder -> llvalue
val build_landingpad : lltype -> llvalue -> int -> string -> llbuilder -> llvalue
val build_va_arg : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_phi : (llvalue * llbasicblock) list -> string -> llbuilder -> llvalue
val build_empty_phi : lltype -> string -> llbuilder -> llvalue
val add_incoming : llvalue * llbasicblock -> llvalue -> unit
val incoming : llvalue -> (llvalue * llbasicblock) list
val build_mul : llvalue -> llvalue -> string -> llbuilder -> llvalue
val build_icmp : Llvm.Icmp.t -> llvalue -> llvalue -> string -> llbuilder -> llvalue
val build_select : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue
val build_freeze : llvalue -> string -> llbuilder -> llvalue
val build_extractvalue : llvalue -> int -> string -> llbuilder -> llvalue
val build_insertvalue : llvalue -> llvalue -> int -> string -> llbuilder -> llvalue
val build_extractelement : llvalue -> llvalue -> string -> llbuilder -> llvalue
val build_insertelement : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue
val build_shufflevector : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue

(** {2 Casts}

    A cast from one pointer type to another adds no instruction. Every cast function accepts a cast to the same type, a
    cast of zero or undef, and a cast of a constant from one integer type to another. *)

val build_trunc : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_sext : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_zext : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_fptrunc : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_fpext : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_uitofp : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_sitofp : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_fptoui : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_fptosi : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_ptrtoint : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_inttoptr : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_zext_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_sext_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_trunc_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_pointercast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_fpcast : llvalue -> lltype -> string -> llbuilder -> llvalue
val build_intcast : llvalue -> lltype -> string -> llbuilder -> llvalue
