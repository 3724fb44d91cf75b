(** Splitting a lazy module into parts that are compiled apart: one for each function, and one for the variables. *)

type t = {
  direct : Symbol.definition list;  (** Linking to one of these symbols compiles the part. *)
  stubbed : Symbol.definition list;  (** These are called through a stub, whose first call compiles the part. *)
  bitcode : unit -> string;
}

val split : Host.t -> tag:string -> Llvm.llmodule -> t list
(** [split host ~tag m] takes a normalised module, and gives its local symbols hidden names, which the parts share. *)
