(* A function's syntax tree to LLVM IR. Each variable is a stack slot, which
   the optimiser turns into registers. *)

open Llvm
open Ast
module Names = Map.Make (String)

(* How many parameters each function that may be called has. *)
type arities = int Names.t

type env = {
  m : llmodule;
  f : llvalue;
  b : llbuilder;
  double : lltype;
  arities : arities;
  variables : llvalue Names.t;
  scope : Debug.scope option;
}

let with_prototype { name; parameters; _ } = Names.add name.text (List.length parameters)

(* Refuses a prototype that disagrees with an earlier one. *)
let check_arity { name; parameters; _ } arities =
  match Names.find_opt name.text arities with
  | Some arity when arity <> List.length parameters ->
    error name.at "'%s' already has %d parameter(s)" name.text arity
  | _ -> ()

let signature m arity =
  let double = double_type (module_context m) in
  function_type double (Array.make arity double)

let mark f attribute =
  add_function_attr f (create_enum_attr (module_context (global_parent f)) attribute 0L) AttrIndex.Function

(* The program may define its own [sin], so LLVM must assume nothing from a name. *)
let declare m name arity =
  let f = declare_function name (signature m arity) m in
  mark f "nobuiltin";
  f

(* Optimising takes far more than linear time in a function's size. *)
let largest_optimised = 5000
let size f = fold_left_blocks (fold_left_instrs (fun count _ -> count + 1)) 0 f

let locate env at = Option.iter (Debug.locate env.b at) env.scope
let new_block env name = append_block (module_context env.m) name env.f
let is_true env value = build_fcmp Fcmp.One value (const_float env.double 0.) "true" env.b
let enter_block env at = { env with scope = Option.map (Debug.enter_block at) env.scope }

let bind ?parameter env name value =
  let entry = builder_at (module_context env.m) (instr_begin (entry_block env.f)) in
  let slot = build_alloca env.double (name.text ^ ".slot") entry in
  ignore (build_store value slot env.b);
  Option.iter (Debug.declare ?parameter name slot (insertion_block env.b)) env.scope;
  { env with variables = Names.add name.text slot env.variables }

let slot env { text; at } =
  locate env at;
  match Names.find_opt text env.variables with
  | Some slot -> slot
  | None -> error at "unknown variable '%s'" text

let call env { text; at } arguments =
  locate env at;
  let given = Array.length arguments in
  match Names.find_opt text env.arities with
  | None -> error at "unknown function '%s'" text
  | Some arity when arity <> given -> error at "'%s' takes %d argument(s), not %d" text arity given
  | Some arity -> build_call (signature env.m arity) (declare env.m text arity) arguments "call" env.b

let apply env at operator x y =
  locate env at;
  match operator with
  | Add -> build_fadd x y "sum" env.b
  | Subtract -> build_fsub x y "difference" env.b
  | Multiply -> build_fmul x y "product" env.b
  | Divide -> build_fdiv x y "quotient" env.b
  | Less -> build_uitofp (build_fcmp Fcmp.Ult x y "less" env.b) env.double "truth" env.b
  | Defined text -> call env { text; at } [| x; y |]

let rec expression env = function
  | Number number -> const_float env.double number
  | Variable name -> build_load env.double (slot env name) name.text env.b
  | Assign (name, value) ->
    let value = expression env value in
    ignore (build_store value (slot env name) env.b);
    value
  | Call (name, arguments) -> call env name (Array.map (expression env) (Array.of_list arguments))
  | Operations (first, rest) ->
    let step left (at, operator, right) = apply env at operator left (expression env right) in
    List.fold_left step (expression env first) rest
  | If (at, condition, yes, no) ->
    let condition = expression env condition in
    let yes_block = new_block env "then" in
    let no_block = new_block env "else" in
    let join = new_block env "join" in
    locate env at;
    ignore (build_cond_br (is_true env condition) yes_block no_block env.b);
    let branch block body =
      position_at_end block env.b;
      let value = expression env body in
      ignore (build_br join env.b);
      (value, insertion_block env.b)
    in
    let incoming = List.map2 branch [ yes_block; no_block ] [ yes; no ] in
    position_at_end join env.b;
    build_phi incoming "if" env.b
  | For { counter; start; again; step; body } ->
    (* The condition is tested after the body, and before the counter moves. *)
    let env = bind (enter_block env counter.at) counter (expression env start) in
    let loop = new_block env "loop" in
    ignore (build_br loop env.b);
    position_at_end loop env.b;
    ignore (expression env body);
    let step = expression env step in
    let again = is_true env (expression env again) in
    let next = apply env counter.at Add (expression env (Variable counter)) step in
    ignore (build_store next (slot env counter) env.b);
    let after = new_block env "after" in
    ignore (build_cond_br again loop after env.b);
    position_at_end after env.b;
    const_float env.double 0.
  | Var (bindings, body) ->
    let add env (name, value) = bind (enter_block env name.at) name (expression env value) in
    expression (List.fold_left add env bindings) body

(* Adds the function to [m], with a declaration of each function that it calls. *)
let define ?debug m arities prototype body =
  let context = module_context m in
  let f = declare m prototype.name.text (List.length prototype.parameters) in
  let b = builder_at_end context (append_block context "entry" f) in
  let scope = Option.map (Debug.enter_function f prototype) debug in
  let arities = with_prototype prototype arities in
  let add_parameter (env, index) name =
    set_value_name name.text (param f index);
    (bind ~parameter:(index + 1) env name (param f index), index + 1)
  in
  let empty = { m; f; b; double = double_type context; arities; variables = Names.empty; scope } in
  let env, _ = List.fold_left add_parameter (empty, 0) prototype.parameters in
  locate env prototype.name.at;
  ignore (build_ret (expression env body) b);
  if size f > largest_optimised then List.iter (mark f) [ "noinline"; "optnone" ];
  f
