(** A value as LLVM 14 had it: a modern value, together with an old type. Equal values are physically equal.

    Each modern value has one {e own type}: the old type that it has whenever it comes back from LLVM. Paired with any
    other type, it stands for a value that modern LLVM no longer makes: a pointer cast, a GEP whose indices are all
    zero, or the null of one particular pointer type. *)

type t
(** @canonical Llvm_classic.Llvm.llvalue *)

val raw : t -> Llvm.llvalue
(** [raw v] is the modern value. *)

val type_of : t -> Lltype.t
(** [type_of v] is the old type. It raises if [v] is dead. *)

val old_type : t -> Lltype.t
(** [old_type v] is [type_of v], for a caller that goes on to give [v] to LLVM. It may not raise for a dead value, since
    that call will. *)

val recover : Llvm.llvalue -> t
(** [recover raw] is [raw] with its own type, which is inferred if it was never given. *)

val define : Lltype.t -> Llvm.llvalue -> t
(** [define ty raw] makes [ty] the own type of [raw]. *)

val view : Lltype.t -> Llvm.llvalue -> t
(** [view ty raw] is [raw] with the type [ty], and leaves its own type alone. *)

val built : t list -> Lltype.t -> Llvm.llvalue -> t
(** [built operands ty raw] is what a builder made of [operands]: a new instruction or a folded constant. *)

val plain : t list -> Llvm.llvalue -> t
(** [plain operands raw] is {!built}, for a result whose type has no pointer in it. *)

val held_as : Lltype.t -> Llvm.llvalue -> t
(** [held_as ty raw] is [raw], found in a place of type [ty]. *)

val operand : t -> int -> t
(** [operand user i] is that operand, with the type that it was given with. *)

val note_operand : Llvm.llvalue -> int -> t -> unit
(** [note_operand user i v] notes that the operand [i] of [user] is [v]. *)

val is_cast : t -> bool
(** [is_cast v] tells whether [v] stands for a cast of an instruction, a parameter or a global. *)

val forget : Llvm.llcontext -> unit
(** [forget c] frees what is kept for the values of [c]. *)
