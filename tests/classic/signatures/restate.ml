(* [restate FOLDER MODULE...] prints a program that compiles only if each module of
   [Llvm_classic] includes the signature that LLVM 14 has for it in [FOLDER]. *)

let restate folder name = print_string (Official.inclusion (Official.signature ~folder name) ("Llvm_classic." ^ name))

let () =
  print_endline "open Llvm_classic";
  Array.iteri (fun i name -> if i > 1 then restate Sys.argv.(1) name) Sys.argv
