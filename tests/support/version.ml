(* The version of LLVM that this build uses, for tests whose right result depends on it. *)

open Harness

let major_of text = Scanf.sscanf text " %d" Fun.id
let major = major_of Tools.version
let since first = major >= first
let either first newer older = if since first then newer else older

(* A test that has no meaning on an LLVM before [first]. *)
let test_since first name body = test_if (since first) Newer_llvm name body

(* [needing first f] runs [f], which on an older LLVM must be refused with the version that it needs. *)
let needing first f =
  if since first then f ()
  else check_raises [ "Misuse"; Printf.sprintf "LLVM %d lacks" major; Printf.sprintf "use LLVM %d or later" first ] f

(* rustc has an LLVM of its own, whose text an older one cannot read. *)
let of_rustc = lazy (major_of (List.hd (List.rev (String.split_on_char ':' (output_of "rustc" [ "-vV" ])))))
let test_on_rust name body = test_since (Lazy.force of_rustc) name body
