(** {1 The process} *)

val llvm_version : unit -> int * int * int
(** [llvm_version ()] is the major, minor and patch number of the LLVM that is running. *)

val is_multithreaded : unit -> bool
(** [is_multithreaded ()] is whether this LLVM was built for threads, so that contexts may work in parallel. *)

val load_library_permanently : string -> unit
(** [load_library_permanently path] opens a shared library for the life of the process, so that execution engines find
    its symbols.
    @raise IoError if it cannot be loaded. *)

val add_process_symbol : string -> nativeint -> unit
(** [add_process_symbol name address] makes execution engines resolve [name] to [address], before any library. *)

val process_symbol_address : string -> nativeint option
(** [process_symbol_address name] is the address of [name] among the symbols of {!add_process_symbol} and the libraries
    of {!load_library_permanently}. *)
