(** {1 Building casts}

    A cast to the type that a value already has returns that value, except in {!build_uitofp}.
    Otherwise each function raises {!Misuse} unless the two types are as it describes. Vectors are
    cast lane by lane. *)

val build_trunc : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_trunc x ty name b] keeps the low bits of the integer [x], as the narrower [ty]. *)

val build_zext : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_zext x ty name b] widens the integer [x] to [ty] with zeros. *)

val build_sext : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_sext x ty name b] widens the integer [x] to [ty] with its sign. *)

val build_fptoui : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_fptoui x ty name b] rounds the float [x] towards zero, to the unsigned integer [ty]. *)

val build_fptosi : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_fptosi x ty name b] rounds the float [x] towards zero, to the signed integer [ty]. *)

val build_uitofp : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_uitofp x ty name b] converts the unsigned integer [x] to the floating-point [ty]. *)

val build_sitofp : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_sitofp x ty name b] converts the signed integer [x] to the floating-point [ty]. *)

val build_fptrunc : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_fptrunc x ty name b] rounds the float [x] to the narrower [ty]. *)

val build_fpext : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_fpext x ty name b] widens the float [x] to [ty]. *)

val build_ptrtoint : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_ptrtoint x ty name b] converts the pointer [x] to the integer [ty]. *)

val build_inttoptr : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_inttoptr x ty name b] converts the integer [x] to the pointer [ty]. *)

val build_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_bitcast x ty name b] reads the bits of [x] as [ty], which has the same size. Neither type may be an
    aggregate, and a pointer can only become a pointer in the same address space. *)

val build_addrspacecast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_addrspacecast x ty name b] moves the pointer [x] to the address space of [ty]. *)

val build_zext_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_zext_or_bitcast x ty name b] is {!build_bitcast} if the widths are equal, else {!build_zext}. *)

val build_sext_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_sext_or_bitcast x ty name b] is {!build_bitcast} if the widths are equal, else {!build_sext}. *)

val build_trunc_or_bitcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_trunc_or_bitcast x ty name b] is {!build_bitcast} if the widths are equal, else {!build_trunc}. *)

val build_pointercast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_pointercast x ty name b] converts the pointer [x] to [ty], an integer or another pointer. *)

val build_intcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_intcast x ty name b] truncates or sign-extends the integer [x] to [ty]. *)

val build_unsigned_intcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_unsigned_intcast x ty name b] truncates or zero-extends the integer [x] to [ty]. *)

val build_fpcast : llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_fpcast x ty name b] rounds or widens the float [x] to [ty]. *)

val build_cast : Opcode.t -> llvalue -> lltype -> string -> llbuilder -> llvalue
(** [build_cast op x ty name b] is [op x to ty], where [op] is the opcode of a cast. *)

val cast_opcode : llvalue -> bool -> lltype -> bool -> Opcode.t
(** [cast_opcode x x_is_signed ty ty_is_signed] is the cast that converts [x] to [ty].
    @raise Misuse if no single cast does. *)
