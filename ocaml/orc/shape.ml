open Llvm

type parameter = { ty : string; attributes : string }
type t = { result : string; parameters : parameter list; is_var_arg : bool; convention : int }

let plain_attributes = [ "signext"; "zeroext"; "inreg"; "nest"; "swiftself"; "swiftasync" ]

let attributes ~layout f index =
  let present = Array.to_list (function_attrs f (AttrIndex.Param index)) in
  let find name = List.find_opt (fun a -> attr_name a = name && not (is_string_attr a)) present in
  (* A copy is described by its size, since its type belongs to the module's context. *)
  let by_value attribute =
    let open Llvm_target.DataLayout in
    let ty = type_attr_value attribute and layout = of_string layout in
    let align =
      match Option.map repr_of_attr (find "align") with
      | Some (AttrRepr.Enum (_, align)) -> Int64.to_int align
      | _ -> abi_align ty layout
    in
    Printf.sprintf "byval([%Ld x i8]) align %d" (abi_size ty layout) align
  in
  List.filter (fun name -> Option.is_some (find name)) plain_attributes
  @ List.filter_map Fun.id [ Option.map by_value (find "byval"); Option.map (fun _ -> "sret(i8)") (find "sret") ]

let of_function ~layout f =
  let ty = global_value_type f in
  let parameter index ty = { ty = string_of_lltype ty; attributes = String.concat " " (attributes ~layout f index) } in
  { result = string_of_lltype (return_type ty);
    parameters = Array.to_list (Array.mapi parameter (param_types ty));
    is_var_arg = is_var_arg ty;
    convention = function_call_conv f }

let to_string { result; parameters; is_var_arg; _ } =
  let types = List.map (fun { ty; _ } -> ty) parameters @ if is_var_arg then [ "..." ] else [] in
  Printf.sprintf "%s (%s)" result (String.concat ", " types)

let accepts callee call =
  let rec agree fixed given =
    match (fixed, given) with
    | [], extra -> extra = [] || callee.is_var_arg
    | first :: fixed, argument :: given -> first.ty = argument.ty && agree fixed given
    | _, [] -> false
  in
  callee.result = call.result && agree callee.parameters call.parameters
