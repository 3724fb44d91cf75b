(** Gives LLVM 14's types to the results of operations that exist both as an instruction and as a constant expression.
    Each takes the function's name, the modern operation, and the classic operands. *)

type value := Llvalue.t
type modern := Llvm.llvalue

val cast : string -> (modern -> Llvm.lltype -> modern) -> value -> Lltype.t -> value
(** [cast] also accepts what LLVM 14 folded without checking: a cast to the same type, of zero or undef, or of a
    constant from one integer type to another. *)

val multiply : string -> (modern -> modern -> modern) -> value -> value -> value
(** [multiply] still gives a constant for the product of a [size_of] and a number, although LLVM has no constant
    [mul]. *)

val gep : string -> (Llvm.lltype -> modern -> modern array -> modern) -> value -> value array -> value

val compare : string -> Llvm.Icmp.t -> (Llvm.Icmp.t -> modern -> modern -> modern) -> value -> value -> value
(** [compare] also takes two numbers of different widths, and a constant address with a null of any pointer type or
    of [void]. *)

val select : string -> (modern -> modern -> modern -> modern) -> value -> value -> value -> value
val shuffle : string -> (modern -> modern -> modern -> modern) -> value -> value -> value -> value

val extract : string -> (modern -> modern) -> value -> int option list -> value
(** [extract name modern aggregate path] takes the member at [path], as {!Inference.member_at} reads it. *)

val insert : string -> (modern -> modern -> modern) -> value -> value -> int option list -> value
(** [insert name modern aggregate member path] replaces that member. *)
