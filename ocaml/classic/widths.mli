(** LLVM 14 folded two integer constants without comparing their widths, so ['a' + 1] needed no cast. *)

val like : Llvm.llvalue -> Llvm.llvalue -> Llvm.llvalue
(** [like left right] is [right] in the width of [left], if both are integer constants and it stays the same
    number, read as signed or as unsigned. Otherwise it is [right], for the operator to check. *)

val matching : (Llvm.llvalue -> Llvm.llvalue -> 'a) -> Llvm.llvalue -> Llvm.llvalue -> 'a
(** [matching operator left right] is [operator left (like left right)]. *)
