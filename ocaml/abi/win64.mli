(** Microsoft's x64 calling convention. *)

val rules : Platform.t -> msvc:bool -> Passing.rules
(** [rules platform ~msvc] is for Microsoft's C if [msvc], and otherwise for MinGW's. *)
