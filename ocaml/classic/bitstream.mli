(** LLVM's container format for bitcode: nested blocks of records. *)

type record = { code : int; operands : int array; blob : string }

val is_bitcode : string -> bool
(** [is_bitcode bytes] tells whether [bytes] start as bitcode does, with or without Apple's wrapper. *)

val iter : enter:(int -> bool) -> (int -> record -> unit) -> string -> unit
(** [iter ~enter visit bytes] calls [visit block record] on each record in turn, where [block] is the number of its
    kind of block. It skips a block unless [enter block] holds, and stops where the stream stops making sense. *)
