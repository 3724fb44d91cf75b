(** Makes nodes of the tree with LLVM's defaults, which you can adjust with [{ ... with ... }]. *)

open Syntax

val symbol : name -> symbol
(** [symbol name] is a symbol with external linkage and default visibility. *)

val placement : placement
(** [placement] has no address space, section, comdat or alignment. *)

val access : access
(** [access] is not volatile, and uses the type's own alignment. *)

val variable : name -> typ -> value option -> variable
(** [variable name typ init] is [@name = global typ init]. *)

val parameter : ?name:name -> typ -> parameter
(** [parameter typ] is a parameter with no attributes. *)

val func : name -> typ -> parameter list -> func
(** [func name returns parameters] is a declaration. *)

val call : typ -> value -> operand list -> call
(** [call typ callee arguments] is a call with the C calling convention and no attributes. *)

val instruction : ?result:name -> 'op -> 'op instruction
(** [instruction op] is the instruction that performs [op], with no debug records and no attachments. *)

val module_ : item list -> module_
(** [module_ items] is a module of [items], with no source file name and no target. *)
