(* Samples of IR for every LLVM. A line that ends in "; since LLVM 21" or "; until LLVM 20" is for those alone. *)

open Harness

let major version = Scanf.sscanf version " %d" Fun.id
let llvm_major = lazy (major (output_of (Tools.path "llvm-config") [ "--version" ]))

let is_for_this_llvm line =
  match List.rev (String.split_on_char ' ' line) with
  | version :: "LLVM" :: "since" :: ";" :: _ -> Lazy.force llvm_major >= major version
  | version :: "LLVM" :: "until" :: ";" :: _ -> Lazy.force llvm_major <= major version
  | _ -> true

(* The lines of a file that the LLVM of this build has the syntax for. *)
let read path = String.concat "\n" (List.filter is_for_this_llvm (String.split_on_char '\n' (read_file path)))
