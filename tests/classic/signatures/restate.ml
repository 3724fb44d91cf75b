(* [restate FOLDER MODULE...] prints a program that compiles only if each module of
   [Llvm_classic] includes the signature that LLVM 14 has for it in [FOLDER]. *)

(* An [external] in a signature would ask for that very C symbol. *)
let as_values =
  let value_description _ (value : Parsetree.value_description) = { value with pval_prim = []; pval_attributes = [] } in
  { Ast_mapper.default_mapper with value_description }

let restate folder name =
  let file = open_in (Filename.concat folder (String.uncapitalize_ascii name ^ ".mli")) in
  let signature = as_values.signature as_values (Parse.interface (Lexing.from_channel file)) in
  Format.printf "module _ : sig@.%a@.end = Llvm_classic.%s@." Pprintast.signature signature name

let () =
  print_endline "open Llvm_classic";
  Array.iteri (fun i name -> if i > 1 then restate Sys.argv.(1) name) Sys.argv
