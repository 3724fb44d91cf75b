(** The exceptions of {!Llvm}, registered under the names by which the stubs raise them. *)

exception Misuse of { fn : string; cause : Raw.Cause.t; message : string }
exception FeatureDisabled of string
exception IoError of string
exception UnknownAttribute of string

val blame : string -> exn -> 'a
(** [blame fn e] raises [e] again. If [e] is a [Misuse], it then names the function [fn]. *)

val blame_step : string -> exn -> 'a
(** [blame_step] is {!blame} for a loop's step from one element to the next. *)

val on_behalf_of : string -> ('a -> 'b) -> 'a -> 'b
(** [on_behalf_of fn f x] is [f x], except that any [Misuse] names [fn] and not the stub that [f] called. *)
