(** Reads object files, executables and shared libraries: ELF, Mach-O, COFF and
    WebAssembly. Everything here is an ordinary OCaml value, with nothing to dispose. *)

exception Error of string
(** The file is malformed, or not of the kind that the function needs. *)

(** The format of a file. [L] and [B] stand for little- and big-endian. *)
module BinaryType : sig
  type t =
    | Archive
    | MachOUniversalBinary
    | COFFImportFile
    | WinRes
    | COFF
    | ELF32L
    | ELF32B
    | ELF64L
    | ELF64B
    | MachO32L
    | MachO32B
    | MachO64L
    | MachO64B
    | Wasm
    | Offload
    | DXContainer
end

type llbinary
(** A file's bytes, in a known format. *)

val create_binary : Llvm.llmemorybuffer -> llbinary
(** [create_binary buffer] is a copy of the file in [buffer]. The caller still owns [buffer].
    @raise Error unless it has a format of {!BinaryType}. *)

val binary_type : llbinary -> BinaryType.t
(** [binary_type file] is the format of [file]. *)

val copy_memory_buffer : llbinary -> Llvm.llmemorybuffer
(** [copy_memory_buffer file] is a new buffer that holds the bytes of [file]. *)

val object_for_arch : string -> llbinary -> llbinary
(** [object_for_arch arch file] is the part for [arch], such as ["arm64"], of a Mach-O
    universal binary.
    @raise Error if [file] is not one, or has no such part. *)

(** A name for an address. *)
module Symbol : sig
  type t = {
    name : string;
    address : int64;
    size : int64;  (** Where the format records none, the distance to the next symbol. *)
    section : int option;  (** An index into {!sections}; [None] if undefined or absolute. *)
  }
end

(** A place that the linker or the loader fills in. *)
module Relocation : sig
  type t = {
    offset : int64;
    kind : int;  (** The format's own number. *)
    kind_name : string;  (** As in ["R_X86_64_PLT32"]. *)
    symbol : string option;
  }
end

(** A section of code or data. *)
module Section : sig
  type t = {
    name : string;
    address : int64;
    size : int64;
    contents : string;  (** Empty for a section that takes no room in the file, such as [.bss]. *)
    relocations : Relocation.t array;
    (** ELF keeps them in a separate section: those for [.text] are in [.rela.text]. *)
  }
end

val sections : llbinary -> Section.t array
(** [sections file] is the sections of [file], in order.
    @raise Error if [file] is malformed, or only a container such as an archive. *)

val symbols : llbinary -> Symbol.t array
(** [symbols file] is the symbol table of [file], in order.
    @raise Error as {!sections} does. *)
