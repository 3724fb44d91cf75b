(* How the language's types lie in memory. An object starts with its table of
   methods, an array is its length and its elements, and a closure is code and
   the variables that it copied. *)

module L = Llvm

let context = L.global_context ()
let the_module = L.create_module context "microc"
let i32 = L.i32_type context
let double = L.double_type context
let bytes = L.pointer_type (L.i8_type context)
let number = L.const_int i32

let structure name =
  match L.type_by_name the_module name with Some ty -> ty | None -> L.named_struct_type context name

let rec of_type : Ast.typ -> L.lltype = function
  | Int -> i32
  | Bool -> L.i1_type context
  | Float -> double
  | String -> bytes
  | Void -> L.void_type context
  | Class name -> L.pointer_type (structure name)
  | Array element -> L.pointer_type (L.struct_type context [| i32; L.pointer_type (of_type element) |])
  | Closure (formals, result) -> L.struct_type context [| L.pointer_type (signature [ bytes ] formals result); bytes |]

and signature hidden formals result =
  L.function_type (of_type result) (Array.of_list (hidden @ List.map of_type formals))

type description = { fields : Ast.binding list; methods : (string * L.llvalue) list; table : L.llvalue }

(* Keyed by the type of a reference, as the code generator knows no other types than LLVM's. *)
let classes : (L.lltype, description) Hashtbl.t = Hashtbl.create 8

let describe name ~fields ~methods =
  let entries = Array.of_list (List.map (fun (_, f) -> L.const_bitcast f bytes) methods) in
  let table = L.define_global (name ^ ".methods") (L.const_array bytes entries) the_module in
  let types = L.pointer_type bytes :: List.map (fun (ty, _) -> of_type ty) fields in
  L.struct_set_body (structure name) (Array.of_list types) false;
  Hashtbl.replace classes (of_type (Class name)) { fields; methods; table }

let rec position name = function
  | [] -> failwith ("no member " ^ name)
  | first :: rest -> if first = name then 0 else 1 + position name rest
