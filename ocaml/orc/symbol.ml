open Llvm

type kind = Function of Shape.t | Closure of Shape.t | Variable | Unknown
type definition = { name : string; kind : kind; is_weak : bool }
type use = { needed : string; declared : kind; is_optional : bool }

let globals m =
  List.filter
    (fun global -> value_name global <> "" && not (String.starts_with ~prefix:"llvm." (value_name global)))
    (Raw.Engine.globals m)

(* A first byte of 1 tells LLVM to take the rest as it is. The JIT emulates thread-local storage. *)
let symbol_name global =
  let name = value_name global in
  let name = if name.[0] = '\001' then String.sub name 1 (String.length name - 1) else name in
  if classify_value global = ValueKind.GlobalVariable && is_thread_local global then "__emutls_v." ^ name else name

let rec kind ~layout global =
  match classify_value global with
  | ValueKind.Function -> Function (Shape.of_function ~layout global)
  | ValueKind.GlobalVariable -> Variable
  | ValueKind.GlobalAlias -> kind ~layout (aliasee global)
  | _ -> Unknown

let binding global =
  match linkage global with
  | Linkage.Internal | Linkage.Private | Linkage.Appending -> `Local
  | Linkage.External_weak -> `Optional
  | Linkage.Available_externally -> `Declared
  | Linkage.External -> if is_declaration global then `Declared else `Strong
  | _ -> `Weak

let defined m = List.filter (fun global -> List.mem (binding global) [ `Strong; `Weak ]) (globals m)
let iter_defined f m = List.iter (fun global -> f (symbol_name global) global) (defined m)

let definitions ~layout m =
  let describe global = { name = symbol_name global; kind = kind ~layout global; is_weak = binding global = `Weak } in
  List.rev (List.rev_map describe (defined m))

let uses ~layout m =
  (* A module's own assembly may define what its IR only declares. *)
  let has_assembly = module_inline_asm m <> "" in
  let describe global =
    let use is_optional = Some { needed = symbol_name global; declared = kind ~layout global; is_optional } in
    match binding global with
    | `Weak -> use true
    | (`Declared | `Optional) as binding when Option.is_some (use_begin global) ->
      use (binding = `Optional || has_assembly)
    | _ -> None
  in
  List.filter_map describe (globals m)
