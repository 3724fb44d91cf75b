(** Makes the view of metadata from its fields. *)

val view : Llvm.llmetadata -> Metadata_view.t
(** [view md] is {!Metadata.view}, for the functions of this library that put their own name in a [Llvm.Misuse]. *)
