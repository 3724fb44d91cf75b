(** Writes trees as LLVM's assembly language. Names and strings are quoted and escaped as needed. *)

open Syntax

val module_ : module_ -> string
(** [module_ m] is the text of a [.ll] file. If [m] came from [Parse], parsing that text gives [m] again. *)

val item : item -> string
(** [item x] is the text of one definition or declaration, with no final newline. *)

val block : block -> string
(** [block b] is the text of [b], with one line for its label and one for each instruction. *)

val instruction : operation instruction -> string
(** [instruction i] is the text of [i], such as ["%sum = add i32 %x, 1"]. *)

val terminator : terminator instruction -> string
(** [terminator i] is the text of [i], such as ["ret i32 %sum"]. *)

val typ : typ -> string
(** [typ t] is the text of [t], such as ["<4 x i32>"]. *)

val value : value -> string
(** [value v] is the text of [v], such as ["%x"]. *)

val operand : operand -> string
(** [operand x] is the text of [x], such as ["i32 %x"]. *)

val metadata : metadata -> string
(** [metadata m] is the text of [m], such as ["!{!1, i32 2}"]. *)
