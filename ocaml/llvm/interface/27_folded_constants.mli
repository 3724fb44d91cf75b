(** {1 Folded constants}

    Older versions of LLVM had a constant expression for each of these operations. Here they compute their
    result, and raise [Misuse] if LLVM cannot, as when an operand depends on the address of a global.
    Prefer the [build_] function: it folds in the same way, and otherwise makes an instruction. *)

val const_nuw_neg : llvalue -> llvalue
(** [const_nuw_neg x] is [sub nuw 0, x]. Prefer {!build_nuw_neg}. *)

val const_fneg : llvalue -> llvalue
(** [const_fneg x] is [fneg x]. Prefer {!build_fneg}. *)

val const_mul : llvalue -> llvalue -> llvalue
(** [const_mul x y] is [mul x, y]. Prefer {!build_mul}. *)

val const_nsw_mul : llvalue -> llvalue -> llvalue
(** [const_nsw_mul x y] is [mul nsw x, y]. Prefer {!build_nsw_mul}. *)

val const_nuw_mul : llvalue -> llvalue -> llvalue
(** [const_nuw_mul x y] is [mul nuw x, y]. Prefer {!build_nuw_mul}. *)

val const_udiv : llvalue -> llvalue -> llvalue
(** [const_udiv x y] is [udiv x, y]. Prefer {!build_udiv}. *)

val const_sdiv : llvalue -> llvalue -> llvalue
(** [const_sdiv x y] is [sdiv x, y]. Prefer {!build_sdiv}. *)

val const_exact_sdiv : llvalue -> llvalue -> llvalue
(** [const_exact_sdiv x y] is [sdiv exact x, y]. Prefer {!build_exact_sdiv}. *)

val const_urem : llvalue -> llvalue -> llvalue
(** [const_urem x y] is [urem x, y]. Prefer {!build_urem}. *)

val const_srem : llvalue -> llvalue -> llvalue
(** [const_srem x y] is [srem x, y]. Prefer {!build_srem}. *)

val const_and : llvalue -> llvalue -> llvalue
(** [const_and x y] is [and x, y]. Prefer {!build_and}. *)

val const_or : llvalue -> llvalue -> llvalue
(** [const_or x y] is [or x, y]. Prefer {!build_or}. *)

val const_shl : llvalue -> llvalue -> llvalue
(** [const_shl x y] is [shl x, y]. Prefer {!build_shl}. *)

val const_lshr : llvalue -> llvalue -> llvalue
(** [const_lshr x y] is [lshr x, y]. Prefer {!build_lshr}. *)

val const_ashr : llvalue -> llvalue -> llvalue
(** [const_ashr x y] is [ashr x, y]. Prefer {!build_ashr}. *)

val const_fadd : llvalue -> llvalue -> llvalue
(** [const_fadd x y] is [fadd x, y]. Prefer {!build_fadd}. *)

val const_fsub : llvalue -> llvalue -> llvalue
(** [const_fsub x y] is [fsub x, y]. Prefer {!build_fsub}. *)

val const_fmul : llvalue -> llvalue -> llvalue
(** [const_fmul x y] is [fmul x, y]. Prefer {!build_fmul}. *)

val const_fdiv : llvalue -> llvalue -> llvalue
(** [const_fdiv x y] is [fdiv x, y]. Prefer {!build_fdiv}. *)

val const_frem : llvalue -> llvalue -> llvalue
(** [const_frem x y] is [frem x, y]. Prefer {!build_frem}. *)

val const_zext : llvalue -> lltype -> llvalue
(** [const_zext x ty] is [zext x to ty]. Prefer {!build_zext}. *)

val const_sext : llvalue -> lltype -> llvalue
(** [const_sext x ty] is [sext x to ty]. Prefer {!build_sext}. *)

val const_fptrunc : llvalue -> lltype -> llvalue
(** [const_fptrunc x ty] is [fptrunc x to ty]. Prefer {!build_fptrunc}. *)

val const_fpext : llvalue -> lltype -> llvalue
(** [const_fpext x ty] is [fpext x to ty]. Prefer {!build_fpext}. *)

val const_uitofp : llvalue -> lltype -> llvalue
(** [const_uitofp x ty] is [uitofp x to ty]. Prefer {!build_uitofp}. *)

val const_sitofp : llvalue -> lltype -> llvalue
(** [const_sitofp x ty] is [sitofp x to ty]. Prefer {!build_sitofp}. *)

val const_fptoui : llvalue -> lltype -> llvalue
(** [const_fptoui x ty] is [fptoui x to ty]. Prefer {!build_fptoui}. *)

val const_fptosi : llvalue -> lltype -> llvalue
(** [const_fptosi x ty] is [fptosi x to ty]. Prefer {!build_fptosi}. *)

val const_zext_or_bitcast : llvalue -> lltype -> llvalue
(** [const_zext_or_bitcast x ty] is a [bitcast] between equal widths, or else a [zext]. Prefer {!build_zext_or_bitcast}. *)

val const_sext_or_bitcast : llvalue -> lltype -> llvalue
(** [const_sext_or_bitcast x ty] is a [bitcast] between equal widths, or else a [sext]. Prefer {!build_sext_or_bitcast}. *)

val const_fpcast : llvalue -> lltype -> llvalue
(** [const_fpcast x ty] is [x] rounded or extended to [ty]. Prefer {!build_fpcast}. *)

val const_intcast : llvalue -> lltype -> is_signed:bool -> llvalue
(** [const_intcast x ty ~is_signed] is [x] truncated or extended to [ty]. Prefer {!build_intcast}. *)

val const_icmp : Icmp.t -> llvalue -> llvalue -> llvalue
(** [const_icmp predicate x y] is [icmp predicate x, y]. Prefer {!build_icmp}. *)

val const_fcmp : Fcmp.t -> llvalue -> llvalue -> llvalue
(** [const_fcmp predicate x y] is [fcmp predicate x, y]. Prefer {!build_fcmp}. *)

val const_select : llvalue -> llvalue -> llvalue -> llvalue
(** [const_select condition x y] is [x] where [condition] holds and [y] elsewhere. Prefer {!build_select}. *)

val const_extractvalue : llvalue -> int array -> llvalue
(** [const_extractvalue aggregate path] is the member that [path] leads to. Prefer {!build_extractvalue}. *)

val const_insertvalue : llvalue -> llvalue -> int array -> llvalue
(** [const_insertvalue aggregate x path] is [aggregate] with [x] at [path]. Prefer {!build_insertvalue}. *)
