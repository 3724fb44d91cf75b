(* LLVM's folder trusts its operands' types. This gives each function that folds every combination of odd constants
   and types, and then reads the result's members, which LLVM makes only when they are asked for. *)

open Llvm
open Shape

let types c =
  let i32 = i32_type c and amx = x86_amx_type c and ptr = pointer_type c in
  [ i1_type c; i32; integer_type c 128; double_type c; ptr; qualified_pointer_type c 1; amx; token_type c;
    label_type c; void_type c; metadata_type c; function_type i32 [||]; target_ext_type c "t" [||] [||];
    named_struct_type c "opaque"; struct_type c [| amx |]; array_type i32 0; array_type ptr 2;
    vector_type (i1_type c) 2; vector_type i32 2; vector_type ptr 2; vector_type (double_type c) 2;
    scalable_vector_type i32 2 ]

let constants c =
  let ones_beside other ty =
    let ones = const_all_ones ty in
    const_insertelement ones (other (element_type ty)) (const_null (i32_type c))
  in
  let makers = [ undef; poison; const_null; const_all_ones; ones_beside const_null; ones_beside undef ] in
  let of_type ty = List.filter_map (fun make -> try Some (make ty) with Misuse _ -> None) makers in
  declare_global (i8_type c) "global" (create_module c "") :: List.concat_map of_type (types c)

(* The arguments to try for a parameter, if it is of a sort that folding takes. *)
let choices c =
  let each show items = Some (List.map (Recipe.plain show) items) in
  let values = each string_of_llvalue (constants c) and types = each string_of_lltype (types c) in
  function
  | Handle "Llvm.llvalue" -> values
  | Handle "Llvm.lltype" -> types
  | Variant cases when List.for_all (( = ) []) cases -> Some (Recipe.ints [ 0; 1; List.length cases - 1 ])
  | Bool -> each string_of_bool [ false; true ]
  | _ -> None

let try_all binding =
  let c = create_context () in
  let setting = Recipe.within (World.of_module (create_module c "")) and choices = choices c in
  let call arguments =
    match Calls.attempt setting binding arguments with
    | Returned result -> World.unless_refused (fun () -> ignore (aggregate_element (Obj.obj result) 0))
    | Refused _ | Failed -> ()
  in
  let rec fill chosen = function
    | [] -> call (List.rev chosen)
    | shape :: rest -> List.iter (fun item -> fill (item :: chosen) rest) (Option.get (choices shape))
  in
  fill [] binding.parameters

(* Three operands would make too many combinations. A brief run takes one function in twenty. *)
let register () =
  let choices = choices (create_context ()) in
  let folds { parameters; result; _ } =
    result = Handle "Llvm.llvalue"
    && List.for_all (fun shape -> choices shape <> None) parameters
    && List.length (List.concat_map handles parameters) <= 2
  in
  List.filter folds (Bindings.mentioning [ "Llvm.const_" ])
  |> List.filteri (fun index _ -> index mod 20 < Harness.scaled 20)
  |> List.iter (fun binding -> Seclusion.test ("folding " ^ binding.name) (fun () -> try_all binding))
