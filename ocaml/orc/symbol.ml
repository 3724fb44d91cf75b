open Llvm

type kind = Function of Shape.t | Closure of Shape.t | Variable | Unknown
type definition = { name : string; kind : kind; is_weak : bool }
type expectation = { declared : Shape.t; calls : Shape.t list }
type expectations = (string, expectation) Hashtbl.t
type use = { needed : string; expected : expectation option; is_optional : bool }

let is_named global = value_name global <> "" && not (String.starts_with ~prefix:"llvm." (value_name global))

let without prefix text =
  let length = String.length prefix in
  if String.starts_with ~prefix text then String.sub text length (String.length text - length) else text

(* A first byte of 1 tells LLVM to add no prefix. It stays only where no plain name has the same symbol. *)
let name (host : Host.t) global =
  let name = without ("\001" ^ host.prefix) (value_name global) in
  if classify_value global = ValueKind.GlobalVariable && is_thread_local global then Hidden.thread_local name else name

(* A thunk passes on whatever it is given. *)
let is_thunk f =
  is_var_arg (global_value_type f) && Array.exists (fun a -> attr_name a = "thunk") (function_attrs f Function)

let rec kind (host : Host.t) global =
  match classify_value global with
  | ValueKind.Function when not (is_thunk global) -> Function (Shape.of_function ~layout:host.layout global)
  | ValueKind.GlobalVariable -> Variable
  | ValueKind.GlobalAlias -> kind host (aliasee global)
  | _ -> Unknown

let binding global =
  match linkage global with
  | Linkage.Internal | Linkage.Private | Linkage.Appending -> `Local
  | Linkage.External_weak | Linkage.Available_externally -> `Declared
  | Linkage.External -> if is_declaration global then `Declared else `Strong
  | _ -> `Weak

let defined m =
  List.filter (fun global -> is_named global && List.mem (binding global) [ `Strong; `Weak ]) (Raw.Engine.globals m)

let definition host global = { name = name host global; kind = kind host global; is_weak = binding global = `Weak }

let calls f =
  let add seen use =
    let call = user use in
    match classify_value call with
    | ValueKind.Instruction (Call | Invoke) when called_value call == f ->
      let way = (called_function_type call, instruction_call_conv call, Option.is_some (use_begin call)) in
      if List.mem way seen then seen else way :: seen
    | _ -> seen
  in
  let shape (ty, convention, is_used) =
    let shape = Shape.of_type ty ~convention in
    if is_used then shape else { shape with result = "void" }
  in
  List.map shape (fold_left_uses add [] f)

let expectations (host : Host.t) m =
  let found = Hashtbl.create 16 in
  let add f =
    if List.mem (binding f) [ `Declared; `Weak ] && is_named f && Option.is_some (use_begin f) then
      Hashtbl.replace found (name host f) { declared = Shape.of_function ~layout:host.layout f; calls = calls f }
  in
  iter_functions add m;
  found

let of_object ?(expectations = Hashtbl.create 1) symbols =
  let definition (name, is_defined, is_weak) = if is_defined then Some { name; kind = Unknown; is_weak } else None in
  let use (needed, is_defined, is_weak) =
    if is_defined && not is_weak then None
    else Some { needed; expected = Hashtbl.find_opt expectations needed; is_optional = is_weak }
  in
  (List.filter_map definition symbols, List.filter_map use symbols)

(* Those of ELF, Mach-O and COFF. *)
let is_made_by_linker name =
  List.exists
    (fun prefix -> String.starts_with ~prefix (without "\001" name))
    [ "_GLOBAL_OFFSET_TABLE_"; ".TOC."; "__start_"; "__stop_"; "section$start$"; "section$end$"; "segment$start$";
      "segment$end$"; "__ImageBase"; "__imp_" ]
