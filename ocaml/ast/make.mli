(** Pieces of tree with LLVM's defaults, to adjust with [{ ... with ... }]. *)

open Syntax

val symbol : name -> symbol
(** [symbol name] has external linkage and default visibility. *)

val placement : placement
(** No address space, section, comdat or alignment. *)

val access : access
(** Not volatile, with the type's own alignment. *)

val variable : name -> typ -> value option -> variable
(** [variable name typ init] is [@name = global typ init]. *)

val parameter : ?name:name -> typ -> parameter
(** [parameter typ] has no attributes. *)

val func : name -> typ -> parameter list -> func
(** [func name returns parameters] is a declaration. *)

val call : typ -> value -> operand list -> call
(** [call typ callee arguments] uses the C convention and no attributes. *)

val instruction : ?result:name -> 'op -> 'op instruction
(** [instruction op] has no debug records and no attachments. *)

val module_ : item list -> module_
(** [module_ items] names no source file and no target. *)
