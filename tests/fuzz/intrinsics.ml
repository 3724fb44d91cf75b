(* LLVM trusts a call of an intrinsic to have the arguments that the intrinsic takes. This makes calls of each one that
   do not, and gives them to every function that takes just a value or a module. *)

open Llvm
open Shape

let is_intrinsic_number id = match intrinsic_name id with _ -> true | exception Misuse _ -> false

(* Types that it is defined for, if a few guesses find them. *)
let overloads c id =
  let vectors = [ vector_type (i32_type c) 4; vector_type (float_type c) 4 ] in
  let guesses = [ i32_type c; pointer_type c; double_type c ] @ vectors in
  let extend = List.concat_map (fun rest -> List.map (fun ty -> ty :: rest) guesses) in
  let rec among candidates =
    let attempt types = let types = Array.of_list types in ignore (intrinsic_type c id types); types in
    match attempt (List.hd candidates) with
    | exception Misuse { cause = Out_of_range; _ } ->
      if List.length candidates < 100 then among (extend candidates) else None
    | _ | (exception Misuse _) -> List.find_map (fun types -> try Some (attempt types) with Misuse _ -> None) candidates
  in
  among [ [] ]

(* Ways to make an argument of a type, none of which an intrinsic can count on. *)
let argument_makers c =
  let unless_metadata metadata make b ty =
    match if is_target_ext_type ty then TypeKind.Struct else classify_type ty with
    | Metadata -> metadata
    | Token -> const_null ty
    | _ -> make b ty
  in
  [ unless_metadata (mdstring c "s") (fun b ty -> build_freeze (undef ty) "" b);
    unless_metadata (mdnode c [||]) (fun _ ty -> poison ty);
    unless_metadata (mdnode c [| mdnull c |]) (fun _ ty -> try const_all_ones ty with Misuse _ -> undef ty) ]

(* Each makes a call in a module of its own. *)
let calls c id =
  let call declare make () =
    let m = create_module c "calls" in
    let b = builder_at_end c (entry_block (define_function "f" (function_type (void_type c) [||]) m)) in
    let callee = declare m in
    let ty = global_value_type callee in
    let call = build_call ty callee (Array.map (make b) (param_types ty)) "" b in
    ignore (build_ret_void b);
    (m, call)
  in
  let wrongly parameters = declare_function (intrinsic_name id) (function_type (void_type c) parameters) in
  let rightly types m = intrinsic_declaration m id types and makers = argument_makers c in
  List.map (fun parameters -> call (wrongly parameters) (List.hd makers)) [ [||]; Array.make 4 (pointer_type c) ]
  @ List.concat_map (fun types -> List.map (call (rightly types)) makers) (Option.to_list (overloads c id))

(* The functions of one such argument that leave it alive, make no copy of it, and start no program. *)
let readers path =
  let spared =
    Bindings.mentioning [ "delete"; "dispose"; "remove"; "instr_clone"; ".clone"; "view_function_cfg"; "assert_valid" ]
  in
  List.filter (fun binding -> binding.parameters = [ Handle path ] && not (List.memq binding spared)) Bindings.all

let try_each ids =
  let c = create_context () and of_modules = readers "Llvm.llmodule" in
  let of_values = ref (readers "Llvm.llvalue") and of_functions = Bindings.mentioning [ "verify_function" ] in
  let try_call id make =
    let m, call = make () in
    let setting = Recipe.within { pools = Hashtbl.create 1; context = c; main = m } in
    (* A function that takes no call at all need not be tried on the next. *)
    let takes subject binding =
      match Calls.attempt setting binding [ Plain (Obj.repr subject, "<a call of " ^ intrinsic_name id ^ ">") ] with
      | Refused { cause = Wrong_kind; _ } -> false
      | _ -> true
    in
    List.iter (fun binding -> ignore (takes (block_parent (instr_parent call)) binding)) of_functions;
    of_values := List.filter (takes call) !of_values;
    List.iter (fun binding -> ignore (takes m binding)) of_modules;
    let whole = create_module c "whole" in
    Llvm_linker.link_modules whole (Llvm_transform_utils.clone_module m);
    List.iter dispose_module [ whole; m ]
  in
  List.iter (fun id -> List.iter (try_call id) (calls c id)) ids

(* Those of no target come first. The slow tests take the rest. *)
let register () =
  let rec count id = if is_intrinsic_number id then count (id + 1) else id in
  let is_of_a_target id = String.starts_with ~prefix:"llvm.aarch64." (intrinsic_name id) in
  let numbers = List.init (count 1 - 1) succ in
  let first_of_a_target = List.find is_of_a_target numbers in
  let general, others = List.partition (fun id -> id < first_of_a_target) numbers in
  let commented = List.filter (fun id -> Harness.contains (intrinsic_name id) "nvvm.tensormap") others in
  let some ids = List.filteri (fun index _ -> index mod 100 < Harness.scaled 100) ids in
  Seclusion.test "intrinsics: those of no target" (fun () -> try_each (some (general @ commented)));
  Harness.slow_test "intrinsics: those of each target" (Seclusion.secluded "targets" (fun () -> try_each others))
