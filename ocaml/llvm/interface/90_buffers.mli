(** {1 Memory buffers} *)

(** Bytes for the readers, and from the writers. A buffer lives until it is disposed. *)
module MemoryBuffer : sig
  val of_file : string -> llmemorybuffer
  (** The contents of the file at a path.
      @raise IoError if it cannot be read. *)

  val of_stdin : unit -> llmemorybuffer
  (** What is left of the standard input.
      @raise IoError if it cannot be read. *)

  val of_string : ?name:string -> string -> llmemorybuffer
  (** A copy of a string. [name] is the file name that errors will show, in place of
      [<string>]. *)

  val as_string : llmemorybuffer -> string
  (** A copy of the contents. *)

  val dispose : llmemorybuffer -> unit
  (** Frees the buffer. *)
end
