(** The exceptions of {!Llvm}, registered under the names by which the stubs raise them. *)

exception Misuse of { fn : string; cause : Raw.Cause.t; message : string }
exception FeatureDisabled of string
exception IoError of string
exception UnknownAttribute of string

val blame : string -> exn -> 'a
(** [blame fn e] raises [e], as the mistake of [fn] if it is a [Misuse]. *)

val blame_step : string -> exn -> 'a
(** {!blame} for a loop's step from one element to the next. *)

val on_behalf_of : string -> ('a -> 'b) -> 'a -> 'b
(** [on_behalf_of fn f x] is [f x], for a function [fn] that is written with stubs of other names. *)
