(* Samples of IR for every LLVM. A line that ends in "; since LLVM 21" or "; until LLVM 20" is for those alone. *)

open Harness

let is_for_this_llvm line =
  match List.rev (String.split_on_char ' ' line) with
  | version :: "LLVM" :: "since" :: ";" :: _ -> Version.major >= Version.major_of version
  | version :: "LLVM" :: "until" :: ";" :: _ -> Version.major <= Version.major_of version
  | _ -> true

(* The lines that the LLVM of this build has the syntax for. *)
let select text = String.concat "\n" (List.filter is_for_this_llvm (String.split_on_char '\n' text))
let read path = select (read_file path)
