(* Making types, and taking them apart. *)

open Llvm
open Report

let emit () =
  let { Sample.c; m; _ } = Sample.fresh () in
  let i8 = i8_type c and named = named_struct_type c "node" in
  let structs = [ struct_type c [| i8; i8 |]; packed_struct_type c [| i8; double_type c |]; named ] in
  let functions = [ function_type (void_type c) [| i8 |]; var_arg_function_type i8 [| float_type c; i8 |] ] in
  let array = array_type named 3 and vector = vector_type i8 4 and far = qualified_pointer_type c 5 in
  say "is_opaque" (is_opaque named, type_is_sized named);
  struct_set_body named [| i8; far |] true;
  List.map (fun make -> make c)
    [ i1_type; i16_type; i32_type; i64_type; float_type; double_type; x86fp80_type; fp128_type; ppc_fp128_type;
      pointer_type; void_type; label_type; x86_amx_type; token_type; metadata_type ]
  @ [ array; vector; far ] @ structs @ functions
  |> List.iter (fun ty -> say (string_of_lltype ty) (classify_type ty, type_is_sized ty, type_context ty == c));
  say "integer_bitwidth" (List.map (fun bits -> integer_bitwidth (integer_type c bits)) [ 1; 7; 4096 ]);
  structs |> List.iter (fun ty ->
      say "struct" (struct_name ty, is_packed ty, is_opaque ty, is_literal ty, type_texts (struct_element_types ty)));
  functions |> List.iter (fun ty ->
      say "function" (is_var_arg ty, string_of_lltype (return_type ty), type_texts (param_types ty)));
  List.iter (fun ty -> say "subtypes" (type_texts (subtypes ty))) (array :: vector :: structs @ functions);
  say "elements" (type_texts [| element_type array; element_type vector |], array_length array, vector_size vector);
  say "address_space" (address_space far, address_space (pointer_type c));
  say "type_by_name" (List.map (fun name -> Option.map string_of_lltype (type_by_name m name)) [ "node"; "none"; "" ]);
  say "types are unique" (array = array_type named 3, i8 == i8_type c, i8 = i8_type (global_context ()));
  say "dump_type" (errors_of (fun () -> dump_type array))
