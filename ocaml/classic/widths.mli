(** LLVM 14 folded two integer constants without comparing their widths, so ['a' + 1] needed no cast. Each function here
    wraps an operator, and first brings two such constants to one width, chosen so that the result is the same as in
    LLVM 14. That is nearly always the width of the first operand. Other operands are left unchanged. *)

type 'a operator = Llvm.llvalue -> Llvm.llvalue -> 'a

val wrapping : 'a operator -> 'a operator
(** [wrapping] truncates the second operand, or extends it with zeros: [i32 10] plus [i8 -5] is [i32 261]. *)

val product : 'a operator -> 'a operator
(** [product] is {!wrapping}, except that a second operand of zero is the result. *)

val conjunction : 'a operator -> 'a operator
(** [conjunction] is {!product}, except that a second operand of all ones leaves the first as it is. *)

val disjunction : 'a operator -> 'a operator
(** [disjunction] is {!wrapping}, except that a second operand of all ones is the result. *)

val unsigned : 'a operator -> 'a operator
(** [unsigned] resizes the second operand only if it stays the same number. *)

val signed : 'a operator -> 'a operator
(** [signed] is {!unsigned}, with the number read as signed. *)

val unsigned_remainder : 'a operator -> 'a operator
(** [unsigned_remainder] is {!unsigned}, except that a division by one leaves a zero of the divisor's width. *)

val signed_remainder : 'a operator -> 'a operator
(** [signed_remainder] is the same for {!signed}. *)

val comparison : Llvm.Icmp.t -> 'a operator -> 'a operator
(** [comparison predicate] is {!wrapping} for a signed order. Otherwise it extends the narrower operand with zeros. *)
