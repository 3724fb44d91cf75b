open Syntax

(* Every list is in reverse until [define] ends. *)
type t = {
  mutable func : func;
  mutable open_block : name option;
  mutable body : operation instruction list;
  suffixes : (string, int) Hashtbl.t;  (* Each name in use, and the last suffix that was added to it. *)
  waiting : (name, unit) Hashtbl.t;
  edges : (name, (value * name) list) Hashtbl.t;
}

let refuse b why =
  Printf.ksprintf (fun why -> invalid_arg ("Llvm_ast.Dsl: in " ^ Print.value (Global b.func.symbol.name) ^ ", " ^ why)) why

let show name = Print.value (Local name)

let rec fresh b stem =
  match Hashtbl.find_opt b.suffixes stem with
  | None when stem <> "" -> Hashtbl.add b.suffixes stem 0; Name stem
  | last ->
    let suffix = Option.value last ~default:0 + 1 in
    Hashtbl.replace b.suffixes stem suffix;
    fresh b (Printf.sprintf "%s.%d" stem suffix)

let i1 = I 1
let i8 = I 8
let i32 = I 32
let i64 = I 64
let ptr = Ptr (Space 0)
let int typ n = (typ, Int (Small n))
let double x = (Double, Fp (Double_bits (Int64.bits_of_float x)))
let global name = (ptr, Global (Name name))

let declare ?(variadic = false) name returns takes =
  { (Make.func (Name name) returns (List.map (fun typ -> Make.parameter typ) takes)) with variadic }

let param ?(name = "arg") b typ =
  let name = fresh b name in
  b.func <- { b.func with parameters = Make.parameter ~name typ :: b.func.parameters };
  (typ, Local name)

let self b = { b.func with parameters = List.rev b.func.parameters; blocks = [] }

let label ?(name = "block") b =
  let name = fresh b name in
  Hashtbl.add b.waiting name ();
  name

let check_closed b = Option.iter (fun name -> refuse b "the block %s has no terminator" (show name)) b.open_block

let start b name =
  check_closed b;
  if not (Hashtbl.mem b.waiting name) then refuse b "%s is not a label that is waiting to be started" (show name);
  Hashtbl.remove b.waiting name;
  b.open_block <- Some name

let current b =
  match b.open_block with
  | Some name -> name
  | None -> refuse b "no block is open: start one after a terminator"

let named b name typ op =
  if typ = Void then (Make.instruction op, (Void, Poison))
  else
    let result = fresh b name in
    (Make.instruction ~result op, (typ, Local result))

let emit ?(name = "v") b typ op =
  ignore (current b);
  let instruction, result = named b name typ op in
  b.body <- instruction :: b.body;
  result

let terminate ?(name = "v") b typ op =
  let label = Some (current b) in
  let terminator, result = named b name typ op in
  b.func <- { b.func with blocks = { label; body = b.body; terminator } :: b.func.blocks };
  b.open_block <- None;
  b.body <- [];
  result

let define name returns write =
  let b =
    { func = declare name returns []; open_block = None; body = []; suffixes = Hashtbl.create 16;
      waiting = Hashtbl.create 16; edges = Hashtbl.create 16 }
  in
  start b (label ~name:"entry" b);
  write b;
  check_closed b;
  Hashtbl.iter (fun name () -> refuse b "the block %s was never started" (show name)) b.waiting;
  let with_edges i =
    match (i.op, Option.bind i.result (Hashtbl.find_opt b.edges)) with
    | Phi (flags, typ, _), Some edges -> { i with op = Phi (flags, typ, List.rev edges) }
    | _ -> i
  in
  let finish (block : block) = { block with body = List.rev_map with_edges block.body } in
  { (self b) with blocks = List.rev_map finish b.func.blocks }

let shared_type b x y =
  if fst x <> fst y then refuse b "the operands differ in type: %s, %s" (Print.operand x) (Print.operand y);
  fst x

let binary ?name ?(flags = []) b op x y =
  let typ = shared_type b x y in
  emit ?name b typ (Binary (op, flags, typ, snd x, snd y))

let add b = binary b Keyword.Binary.Add
let sub b = binary b Keyword.Binary.Sub
let mul b = binary b Keyword.Binary.Mul
let truth = function Vector v -> Vector { v with element = i1 } | _ -> i1
let icmp ?name b test x y = emit ?name b (truth (fst x)) (Icmp (test, [], shared_type b x y, snd x, snd y))
let fcmp ?name b test x y = emit ?name b (truth (fst x)) (Fcmp (test, [], shared_type b x y, snd x, snd y))
let cast ?name b op x typ = emit ?name b typ (Cast (op, [], x, typ))
let select ?name b test x y = emit ?name b (shared_type b x y) (Select ([], test, x, y))

let alloca ?name b allocated =
  emit ?name b ptr (Alloca { allocated; count = None; align = None; space = None; inalloca = false; swifterror = false })

let load ?name b loaded address = emit ?name b loaded (Load { loaded; address; atomic = None; access = Make.access })
let store b stored address = ignore (emit b Void (Store { stored; address; atomic = None; access = Make.access }))
let gep ?name b source base indices = emit ?name b (fst base) (Gep { gep_flags = []; source; base; indices })

let call ?name b f arguments =
  let takes = List.map (fun p -> p.parameter_type) f.parameters in
  let typ = if f.variadic then Function { returns = f.return_type; takes; variadic = true } else f.return_type in
  let call = Make.call typ (Global f.symbol.name) arguments in
  emit ?name b f.return_type (Call (None, [], { call with call_convention = f.convention }))

let phi ?name b typ =
  let result = emit ?name b typ (Phi ([], typ, [])) in
  (match result with _, Local name -> Hashtbl.add b.edges name [] | _ -> ());
  result

let incoming b phi x from =
  match snd phi with
  | Local name when Hashtbl.mem b.edges name ->
    ignore (shared_type b phi x);
    Hashtbl.replace b.edges name ((snd x, from) :: Hashtbl.find b.edges name)
  | _ -> refuse b "%s is not a phi" (Print.operand phi)

let close b op = ignore (terminate b Void op)
let ret_void b = close b (Ret None)
let ret b x = if fst x = Void then ret_void b else close b (Ret (Some x))
let br b target = close b (Br target)
let cond_br b test yes no = close b (Cond_br (test, yes, no))
