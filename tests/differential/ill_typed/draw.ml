(* A small module, and arguments drawn from it at random. *)

open Llvm

type scene = { c : llcontext; m : llmodule; b : llbuilder; mutable state : int; mutable drawn : string list }

let create seed =
  let c = create_context () in
  let m = create_module c "probe" in
  { c; m; b = builder c; state = Hashtbl.hash seed; drawn = [] }

(* [Random] differs between versions of OCaml, and each must draw the rare calls that the test looks for. *)
let below bound s =
  s.state <- Hashtbl.hash (s.state + 1);
  s.state mod bound

(* [one_of choices s] makes one of the named choices, and notes its name. *)
let one_of choices s =
  let name, make = List.nth choices (below (List.length choices) s) in
  s.drawn <- name :: s.drawn;
  make s

let among show items = one_of (List.map (fun item -> (show item, fun _ -> item)) items)
let int = among string_of_int
let int64 = among Int64.to_string
let text = among (Printf.sprintf "%S")
let bool = among string_of_bool [ true; false ]
let numbered items = one_of (List.mapi (fun i item -> (Printf.sprintf "#%d" i, fun _ -> item)) items)

let i32 s = i32_type s.c
let integer width s = integer_type s.c width
let double s = double_type s.c
let ptr s = pointer_type s.c
let named name body s =
  match type_by_name s.m name with
  | Some ty -> ty
  | None ->
    let ty = named_struct_type s.c name in
    Option.iter (fun fields -> struct_set_body ty (Array.map (fun field -> field s) fields) false) body;
    ty

(* Where a struct stands for a pointer or an integer, LLVM takes its flags for an address space or a width. One of them
   records that its size has been asked for, as our checks do. So both bindings start with that flag set. *)
let pair s =
  let ty = named "pair" (Some [| i32; double |]) s in
  ignore (type_is_sized ty);
  ty

let opaque = named "opaque" None
let signature s = function_type (i32 s) [| i32 s; ptr s |]

let data_types =
  [ "i1", integer 1; "i8", integer 8; "i32", i32; "i64", integer 64; "i128", integer 128;
    "float", (fun s -> float_type s.c); "double", double; "ptr", ptr; "far", (fun s -> qualified_pointer_type s.c 1);
    "vector", (fun s -> vector_type (i32 s) 2); "reals", (fun s -> vector_type (double s) 4);
    "array", (fun s -> array_type (i32 s) 2); "pair", pair ]

let odd_types =
  [ "void", (fun s -> void_type s.c); "label", (fun s -> label_type s.c); "function", signature; "opaque", opaque;
    "holder", (fun s -> struct_type s.c [| i32 s; opaque s |]) ]

let ty = one_of (data_types @ odd_types)
let struct_ty = one_of [ "pair", pair; "opaque", opaque; "empty", (fun s -> struct_type s.c [||]) ]

(* The function that the builder is in. It has a parameter of each type of data. *)
let host s =
  match lookup_function "f" s.m with
  | Some f -> f
  | None ->
    let types = List.map (fun (_, ty) -> ty s) data_types in
    let f = define_function "f" (function_type (void_type s.c) (Array.of_list types)) s.m in
    position_at_end (entry_block f) s.b;
    position_before (build_unreachable s.b) s.b;
    f

let builder s = ignore (host s); s.b
let variable s = define_global "g" (const_int (i32 s) 1) s.m
let callee s = declare_function "callee" (signature s) s.m
let alias s = add_alias s.m (i32 s) 0 (variable s) "alias"

let rec sample s ty =
  match classify_type ty with
  | TypeKind.Integer -> const_int ty (if below 2 s = 0 then 1 else -300)
  | TypeKind.Pointer -> define_qualified_global "g" (const_int (i32 s) 1) (address_space ty) s.m
  | TypeKind.Vector -> const_vector (Array.init (vector_size ty) (fun _ -> sample s (element_type ty)))
  | TypeKind.Array -> const_array (element_type ty) (Array.init (array_length ty) (fun _ -> sample s (element_type ty)))
  | TypeKind.Struct -> const_named_struct ty (Array.map (sample s) (struct_element_types ty))
  | _ -> const_float ty 2.5

let of_each form make = List.map (fun (name, ty) -> (form ^ ":" ^ name, fun s -> make s (ty s))) data_types
let samples = of_each "const" sample
let parameters = List.mapi (fun i (name, _) -> ("param:" ^ name, fun s -> param (host s) i)) data_types

let constants =
  samples @ samples @ of_each "zero" (fun _ -> const_null) @ of_each "undef" (fun _ -> undef)
  @ [ "poison:i32", (fun s -> poison (i32 s)); "address:i64", (fun s -> const_ptrtoint (variable s) (integer 64 s)) ]

let constant = one_of constants
let value = one_of (constants @ parameters @ parameters)
let global = one_of [ "variable", variable; "function", callee; "alias", alias ]

(* Mostly a value that could be an index. *)
let index s =
  let small width n = (Printf.sprintf "i%d:%d" width n, fun s -> const_int (integer width s) n) in
  if below 5 s = 0 then constant s else one_of [ small 32 0; small 32 1; small 32 7; small 64 0 ] s

let several draw s = Array.init (int [ 0; 1; 2; 2; 2; 3 ] s) (fun _ -> draw s)

(* [!!f $ first $ second] draws the arguments, and gives the call that is still to be made. *)
let ( !! ) f _ () = f

let ( $ ) call draw s =
  let f = call s in
  let argument = draw s in
  fun () -> f () argument

let just x _ = x
