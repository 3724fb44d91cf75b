exception Error of string

let () = Callback.register_exception "Llvm_object.Error" (Error "")

module BinaryType = Raw.BinaryType

type llbinary = { bytes : string; kind : BinaryType.t }

let of_bytes bytes = { bytes; kind = Raw.binary_type bytes }
let create_binary buffer = of_bytes (Raw.create_binary buffer)
let binary_type file = file.kind
let copy_memory_buffer file = Llvm.MemoryBuffer.of_string file.bytes
let object_for_arch arch file = of_bytes (Raw.object_for_arch arch file.bytes)

module Symbol = struct
  type t = { name : string; address : int64; size : int64; section : int option }

  let of_row (name, address, section) size = { name; address; size; section }
end

module Relocation = struct
  type t = { offset : int64; kind : int; kind_name : string; symbol : string option }

  let of_row (offset, kind, kind_name, symbol) = { offset; kind = Int64.to_int kind; kind_name; symbol }
end

module Section = struct
  type t = { name : string; address : int64; size : int64; contents : string; relocations : Relocation.t array }

  let of_row (name, address, size, contents, relocations) =
    { name; address; size; contents; relocations = Array.map Relocation.of_row relocations }
end

let sections file = Array.map Section.of_row (Raw.sections file.bytes)

let symbols file =
  let rows, sizes = Raw.symbols file.bytes in
  Array.map2 Symbol.of_row rows sizes
