(** Builds the instructions that turn a value of the natural type into the values that the ABI passes, and back. *)

open Llvm

type t = { platform : Platform.t; owner : llvalue; builder : llbuilder }
(** Where to build: [builder] is in the function [owner]. *)

val function_of : llbuilder -> llvalue
(** [function_of b] is the function that [b] builds in. It refuses a builder that is in none. *)

val check_value : Platform.t -> string -> Lowering.item -> llvalue -> unit
(** [check_value platform what item v] raises unless [v] is a natural value of [item]. The message calls it [what]. *)

val slot : t -> Lowering.item -> llvalue
(** [slot site item] is room for [item] and its pieces. It is in the entry block, so that a loop uses it again. *)

val write : t -> Lowering.item -> llvalue -> address:llvalue -> unit
(** [write site item v ~address] puts the natural value [v] in memory. *)

val lower : t -> Lowering.item -> llvalue -> llvalue list
(** [lower site item v] is the values that stand for the natural value [v]. *)

val lift : t -> Lowering.item -> llvalue list -> llvalue
(** [lift site item values] is the natural value that [values] stand for. *)
