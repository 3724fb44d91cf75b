(** Reads LLVM 22's assembly language, in time and memory linear in the text.

    It checks the syntax. Whether names are defined and types agree is for LLVM to say. *)

open Syntax

type error = {
  line : int;  (** From 1. *)
  column : int;  (** From 1, in bytes. *)
  expected : string;  (** Such as ["a value"]. *)
  found : string;  (** The token that is there instead. *)
}

val module_ : string -> (module_, error) result
(** [module_ text] is the tree of a whole [.ll] file. *)

val file : string -> (module_, error) result
(** [file path] is {!val-module_} of what [path] holds.
    @raise Sys_error if it cannot be read. *)

val typ : string -> (typ, error) result
(** [typ "<4 x i32>"] is that type. *)

val operand : string -> (operand, error) result
(** [operand "i32 7"] is that type and value. *)

val message : error -> string
(** [message error] is as in ["3:14: expected a value, found `,`"]. *)

val max_depth : int
(** How deep brackets may nest; deeper text is an error. *)
