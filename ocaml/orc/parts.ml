open Llvm

type t = { direct : Symbol.definition list; stubbed : Symbol.definition list; bitcode : unit -> string }

let is_function global = classify_value global = ValueKind.Function
let exists_user holds value = fold_left_uses (fun found use -> found || holds (user use)) false value

(* Assembly names symbols behind the IR's back, and a section's bounds are those of one object file. *)
let is_indivisible m =
  let is_bound global = is_declaration global && Symbol.is_made_by_linker (value_name global) in
  module_inline_asm m <> "" || List.exists is_bound (Raw.Engine.globals m)

let share_local ~tag index global =
  if List.mem (linkage global) Linkage.[ Internal; Private ] then begin
    (* An assembler keeps names such as ".Lx" to itself. *)
    let name = value_name global in
    let base = if name = "" || name.[0] < '0' then "local" ^ String.escaped name else name in
    set_value_name (Hidden.name base ~tag:(Printf.sprintf "%s_%d" tag index)) global;
    set_linkage Linkage.External global
  end

let is_handed_out f =
  let takes_it call =
    match classify_value call with
    | ValueKind.Instruction (Call | Invoke) ->
      let callee = called_value call in
      callee != f && is_function callee && is_declaration callee
    | _ -> false
  in
  exists_user takes_it f

(* A stub needs OCaml, and a function that is handed to the likes of [pthread_create] may run where OCaml cannot.
   These are all such functions, and all that they lead to. *)
let reached_from_outside m =
  let reached = Hashtbl.create 16 and waiting = Stack.create () in
  let reach value =
    if is_constant value && not (Hashtbl.mem reached value) then
      (Hashtbl.add reached value (); Stack.push value waiting)
  in
  let reach_operands user = for index = 0 to num_operands user - 1 do reach (operand user index) done in
  iter_functions (fun f -> if is_handed_out f then reach f) m;
  while not (Stack.is_empty waiting) do
    let value = Stack.pop waiting in
    if is_function value then iter_blocks (iter_instrs reach_operands) value else reach_operands value
  done;
  reached

(* A stub saves only the low part of a vector register. *)
let suits_stub { Symbol.kind; _ } =
  match kind with
  | Function { parameters; _ } -> not (List.exists (fun { Shape.ty; _ } -> String.contains ty '<') parameters)
  | Closure _ | Variable | Unknown -> false

(* A block's address means something only in the module that has the block. *)
let lends_block f =
  let is_address user = classify_value user = ValueKind.BlockAddress in
  fold_left_blocks (fun found block -> found || exists_user is_address (value_of_block block)) false f

(* The function in whose part a global goes, or [None] for the part of the variables. *)
let rec owner global =
  match classify_value global with
  | ValueKind.Function when lends_block global -> None
  | ValueKind.Function -> Some global
  | ValueKind.GlobalAlias -> owner (aliasee global)
  | ValueKind.ConstantExpr -> owner (operand global 0)
  | _ -> None

let grouped globals =
  let groups = Hashtbl.create 16 in
  let add owners global =
    let owner = owner global in
    let earlier = Hashtbl.find_opt groups owner in
    Hashtbl.replace groups owner (global :: Option.value earlier ~default:[]);
    if earlier = None then owner :: owners else owners
  in
  List.rev_map (Hashtbl.find groups) (List.fold_left add [] globals)

(* Two threads may both compute it. *)
let remembered make =
  let known = ref None in
  fun () ->
    match !known with
    | Some value -> value
    | None -> let value = make () in known := Some value; value

(* Each group's bitcode. Extracting takes time for every symbol of the source, so it goes in steps through smaller and
   smaller modules, and compiling all the parts is not quadratic. *)
let rec extractions source (groups : string array array) =
  let branches = 32 and count = Array.length groups in
  let extract names () = Raw.Engine.extract (source ()) names in
  if count <= branches then Array.map extract groups
  else
    let size = (count + branches - 1) / branches in
    let branch index =
      let some = Array.sub groups (index * size) (min size (count - (index * size))) in
      extractions (remembered (extract (Array.concat (Array.to_list some)))) some
    in
    Array.concat (List.init ((count + size - 1) / size) branch)

let split host ~tag m =
  let is_whole = is_indivisible m in
  if not is_whole then List.iteri (share_local ~tag) (Raw.Engine.globals m);
  let whole = Source.to_bitcode m and defined = Symbol.defined m and eager = reached_from_outside m in
  let part globals bitcode =
    let sort global =
      let definition = Symbol.definition host global in
      if suits_stub definition && not (Hashtbl.mem eager global) then Either.Right definition
      else Either.Left definition
    in
    let direct, stubbed = List.partition_map sort globals in
    { direct; stubbed; bitcode }
  in
  if is_whole then [ part defined (fun () -> whole) ]
  else
    let groups = Array.of_list (grouped defined) in
    let names group = Array.map value_name (Array.of_list group) in
    Array.to_list (Array.map2 part groups (extractions (fun () -> whole) (Array.map names groups)))
