(** {1 Memory buffers} *)

(** Buffers hold the bytes that LLVM's readers parse and its writers produce. A buffer lives until it is disposed. *)
module MemoryBuffer : sig
  val of_file : string -> llmemorybuffer
  (** [of_file path] is a new buffer with the contents of the file [path].
      @raise IoError if it cannot be read. *)

  val of_stdin : unit -> llmemorybuffer
  (** [of_stdin ()] is a new buffer with the rest of the standard input.
      @raise IoError if it cannot be read. *)

  val of_string : ?name:string -> string -> llmemorybuffer
  (** [of_string ?name s] is a new buffer with a copy of [s]. [name] is the file name that errors will show, in place of
      [<string>]. *)

  val as_string : llmemorybuffer -> string
  (** [as_string buffer] is a copy of the contents of [buffer]. *)

  val dispose : llmemorybuffer -> unit
  (** [dispose buffer] frees [buffer]. *)
end
