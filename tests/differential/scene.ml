(* The module that the other files fill, and the types that they share. *)

open Llvm

let c = create_context ()
let m = create_module c "differential"
let b = builder c
let void = void_type c
let i1 = i1_type c
let i8 = i8_type c
let i32 = i32_type c
let i64 = i64_type c
let i128 = integer_type c 128
let f32 = float_type c
let f64 = double_type c
let ptr = pointer_type c
let far = qualified_pointer_type c 1
let lanes ty = vector_type ty 4
let pair = struct_type c [| i32; f64 |]
let table = array_type pair 3
let int = const_int i32
let global = define_global "global" (const_null table) m
let constant_lanes numbers = const_vector (Array.map int numbers)

(* Folded results are in no block, so each result is printed as well as the module. *)
let show value = print_endline (string_of_llvalue value)

(* Opens a function, and gives [body] its parameters. *)
let within ?(returns = void) name types body =
  let f = define_function name (function_type returns (Array.of_list types)) m in
  Printf.printf "; %s\n" name;
  position_at_end (entry_block f) b;
  body (params f)

let block name = append_block c name (block_parent (insertion_block b))

(* A parameter and constants of its type: every operation is both built and folded. *)
let samples parameter =
  let ty = type_of parameter in
  let rec known ty =
    match classify_type ty with
    | TypeKind.Integer -> const_int ty (-7)
    | TypeKind.Pointer -> if ty == ptr then global else const_pointer_null ty
    | TypeKind.Vector -> const_vector (Array.make (vector_size ty) (known (element_type ty)))
    | _ -> const_float ty 2.5
  in
  [ parameter; known ty; const_null ty; undef ty; poison ty ]
