(** Writes trees as LLVM 22's assembly language. Names and strings are quoted and escaped as needed. *)

open Syntax

val module_ : module_ -> string
(** [module_ m] is the text of a [.ll] file. For a tree that [Parse] gave, parsing it gives that tree again. *)

val item : item -> string
(** [item x] is one definition or declaration, with no last newline. *)

val block : block -> string
(** [block b] is a line for its label and for each instruction. *)

val instruction : operation instruction -> string
(** [instruction i] is as in ["%sum = add i32 %x, 1"]. *)

val terminator : terminator instruction -> string
(** [terminator i] is as in ["ret i32 %sum"]. *)

val typ : typ -> string
(** [typ t] is as in ["<4 x i32>"]. *)

val value : value -> string
(** [value v] is as in ["%x"]. *)

val operand : operand -> string
(** [operand x] is as in ["i32 %x"]. *)

val metadata : metadata -> string
(** [metadata m] is as in ["!{!1, i32 2}"]. *)
