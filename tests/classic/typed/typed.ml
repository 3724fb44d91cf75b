(* [typed FILE] prints the types that the bindings see in runtime.ll, or in its bitcode.
   LLVM 14's own and [llvm.classic] must both print typed.expected. *)

open Llvm

let say what types = Printf.printf "%s: %s\n" what (String.concat " | " (List.map string_of_lltype types))
let path = Sys.argv.(1)

let read c =
  (if Filename.check_suffix path ".bc" then Llvm_bitreader.parse_bitcode else Llvm_irreader.parse_ir)
    c (MemoryBuffer.of_file path)

let find name m = Option.get (lookup_function name m)

let list m =
  let results f = fold_right_blocks (fold_right_instrs (fun i all -> type_of i :: all)) f [] in
  let add_function f = say (value_name f) ((type_of f :: List.map type_of (Array.to_list (params f))) @ results f) in
  iter_globals (fun g -> say (value_name g) [ type_of g ]) m;
  iter_functions (fun f -> if not (is_intrinsic f) then add_function f) m

let () =
  let m = read (create_context ()) in
  let structs = [ "struct.list"; "struct.table"; "struct.FILE"; "a \"name\""; "unused"; "packed" ] in
  say "structs" (List.map (fun name -> Option.get (type_by_name m name)) structs);
  list m

(* As a compiler uses its runtime: for the types alone, in a module of its own. *)
let () =
  let c = create_context () in
  let runtime = read c and m = create_module c "program" in
  let list = Option.get (type_by_name runtime "struct.list") in
  let f = define_function "second" (function_type (i8_type c) [| pointer_type list |]) m in
  let b = builder_at_end c (entry_block f) in
  let field i p = build_load (build_struct_gep p i "" b) "" b in
  let text = field 0 (field 1 (param f 0)) in
  let table = build_load (Option.get (lookup_global "current" runtime)) "" b in
  say "fields" (List.map type_of [ text; build_load text "" b; build_call (field 1 table) [| text |] "" b ]);
  let again = read c in
  let pushed = return_type (element_type (type_of (find "push" again))) in
  let next = (struct_element_types (element_type pushed)).(1) in
  Printf.printf "read again: %b %b\n" (pushed = pointer_type list) (next = pushed)

(* A program that describes the runtime's struct for itself, and then links the runtime. *)
let () =
  let c = create_context () in
  let m = create_module c "program" and list = named_struct_type c "List" and bytes = pointer_type (i8_type c) in
  struct_set_body list [| bytes; pointer_type list |] false;
  ignore (declare_function "push" (function_type (pointer_type list) [| pointer_type list; bytes |]) m);
  Llvm_linker.link_modules' m (read c);
  say "linked" [ type_of (find "push" m); type_of (find "main" m); type_of (Option.get (lookup_global "stdout" m)) ]

(* A program that links its runtime first. Without their pointees, these two structs are alike. *)
let () =
  let c = create_context () in
  let m = create_module c "program" in
  Llvm_linker.link_modules' m (read c);
  say "linked structs" (List.map (fun name -> Option.get (type_by_name m name)) [ "struct.list"; "struct.pair" ]);
  say "linked symbols" [ type_of (find "first" m); type_of (Option.get (lookup_global "origin" m)) ];
  let f = define_function "use" (function_type (void_type c) [||]) m in
  let b = builder_at_end c (entry_block f) and origin = Option.get (lookup_global "origin" m) in
  let pair = Option.get (type_by_name m "struct.pair") in
  ignore (build_store (build_load origin "" b) (build_alloca pair "" b) b);
  say "linked uses" (List.map type_of [ build_struct_gep origin 0 "" b; build_call (find "first" m) [| origin |] "" b ])
