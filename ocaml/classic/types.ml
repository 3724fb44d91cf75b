open Lltype

type lltype = t

let within = Mistake.within
let raws = Array.map raw

let pointer_in space ty =
  let typed = pointer ~space ty in
  if !(opaque_pointers (context ty)) then recover (raw typed) else typed

let pointer_type ty = within "pointer_type" @@ fun () -> pointer_in 0 ty
let qualified_pointer_type ty space = within "qualified_pointer_type" @@ fun () -> pointer_in space ty
let array_type ty length = make (Llvm.array_type (raw ty) length) [| ty |]
let vector_type ty size = make (Llvm.vector_type (raw ty) size) [| ty |]

let signature modern result parameters =
  make (modern (raw result) (raws parameters)) (Array.append [| result |] parameters)

let function_type = signature Llvm.function_type
let var_arg_function_type = signature Llvm.var_arg_function_type
let struct_type context fields = make (Llvm.struct_type context (raws fields)) fields
let packed_struct_type context fields = make (Llvm.packed_struct_type context (raws fields)) fields

let struct_set_body ty fields packed =
  within "struct_set_body" @@ fun () ->
  let s = raw ty in
  let has_this_body =
    (not (Llvm.is_opaque s || Llvm.is_literal s))
    && Llvm.is_packed s = packed
    && Llvm.struct_element_types s = raws fields
  in
  if not has_this_body then Llvm.struct_set_body s (raws fields) packed;
  set_fields ty fields

let struct_name = name
let type_by_name = by_name

(* LLVM 14 read the types inside a type without looking at its kind, and programs
   lean on that: [return_type (return_type (type_of f))] is a common idiom. *)
let inside name ty =
  within name @@ fun () ->
  check ty;
  if kind ty = Pointer then [| Rules.pointee ty |] else parts ty

let result_and_parameters name ty =
  match inside name ty with
  | [||] -> within name @@ fun () -> Mistake.refuse Wrong_kind "expected a function type, got %s" (to_string ty)
  | all -> all

let return_type ty = (result_and_parameters "return_type" ty).(0)

let param_types ty =
  let all = result_and_parameters "param_types" ty in
  Array.sub all 1 (Array.length all - 1)

let element_type ty =
  match inside "element_type" ty with
  | all when Array.length all > 0 && kind ty <> Struct -> all.(0)
  | _ -> recover (Llvm.void_type (context ty))

let struct_element_types ty = Array.copy (inside "struct_element_types" ty)
let subtypes ty = Array.copy (inside "subtypes" ty)
let is_var_arg ty = within "is_var_arg" @@ fun () -> check ty; kind ty <> Pointer && Llvm.is_var_arg (raw ty)

let integer_bitwidth ty =
  within "integer_bitwidth" @@ fun () ->
  check ty;
  match kind ty with Integer | Struct | Function -> Llvm.integer_bitwidth (raw ty) | _ -> 0

let string_of_lltype ty = within "string_of_lltype" @@ fun () -> definition ty
let dump_type ty = prerr_string (within "dump_type" @@ fun () -> definition ty); flush stderr

let x86_mmx_type _ =
  within "x86_mmx_type" @@ fun () -> Mistake.refuse Unsupported "LLVM no longer has the MMX type; use <1 x i64>"
