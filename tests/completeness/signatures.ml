(* Under each official findlib name, we have a module that includes the official signature. *)

open Harness

let signature name = Official.signature ~folder:(Official.folder ()) name

(* Each findlib name, with its module: [llvm.target] has [Llvm_target], and [llvm_X86] has [Llvm_X86]. *)
let packages () =
  let path = Lazy.force Official.path in
  let subpackage line = try Some (Scanf.sscanf line "package %S" (( ^ ) "llvm.")) with _ -> None in
  let package file = try Some (Scanf.sscanf file "META.%s" Fun.id) with Scanf.Scan_failure _ | End_of_file -> None in
  List.filter_map package (Array.to_list (Sys.readdir path))
  @ List.filter_map subpackage (String.split_on_char '\n' (read_file (Filename.concat path "META.llvm")))
  |> List.map (fun name -> (name, String.capitalize_ascii (String.map (function '.' -> '_' | c -> c) name)))

let type_check package program =
  with_temp_file ".ml" @@ fun path ->
  write_file path program;
  command "ocamlfind" [ "ocamlc"; "-package"; package; "-w"; "-a"; "-i"; path ]

(* A back end has a library only if the installed LLVM has that back end. *)
let includes (package, name) =
  let built = String.split_on_char ' ' (String.trim (output_of (Tools.path "llvm-config") [ "--targets-built" ])) in
  let is_back_end = String.starts_with ~prefix:"llvm_" package in
  let is_built = List.exists (fun target -> package = "llvm_" ^ target) built in
  test_if (is_built || not is_back_end) Newer_llvm ("signatures: " ^ package) @@ fun () ->
  match type_check package (Official.inclusion (signature name) name) with
  | 0, _ -> ()
  | _, errors -> fail "%s" errors

let all_are_read () =
  let is_back_end (package, _) = String.starts_with ~prefix:"llvm_" package in
  let back_ends, modules = List.partition is_back_end (packages ()) in
  check "the back ends are found" (List.mem_assoc "llvm_X86" back_ends);
  check_int 576 (List.length (List.concat_map (fun (_, name) -> Official.values (signature name)) modules))

let variants_are_exact () =
  let status, errors = type_check "llvm" "module _ : sig type t = Default | Hidden end = Llvm.Visibility" in
  check "a constructor too many is refused" (status <> 0 && contains errors "Protected")

let register () =
  List.iter includes (packages ());
  test "signatures: all the official values are read" all_are_read;
  test "signatures: variant types must be the same" variants_are_exact
