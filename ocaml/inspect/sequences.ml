open Llvm

(* One of LLVM's linked lists. *)
type ('parent, 'child) links = {
  first : 'parent -> 'child option;
  next : 'child -> 'child option;
  parent : 'child -> 'parent;
}

(* [Some (read x)], unless [x] was deleted or taken out of its place. *)
let if_there read x =
  match read x with
  | answer -> Some answer
  | exception Misuse { cause = Dead | No_position | Out_of_range; _ } -> None

(* The follower of a child is noted before the child is handed out. Should it go too, the walk resumes after the
   latest child that is left, or ends if the parent itself is gone. *)
let walk name links parent =
  let is_here child = match if_there links.parent child with Some other -> other == parent | None -> false in
  let rec after_survivor = function
    | [] -> start_at [] (Option.join (if_there links.first parent))
    | child :: _ as visited when is_here child -> start_at visited (links.next child)
    | _ :: earlier -> after_survivor earlier
  and resume visited = function
    | Some child when not (is_here child) -> after_survivor visited
    | follower -> start_at visited follower
  and start_at visited = function
    | None -> Seq.Nil
    | Some child ->
      let follower = links.next child in
      Seq.Cons (child, fun () -> Blame.on name (resume (child :: visited)) follower)
  in
  (* A wrong parent is refused at once, and not when the sequence is first read. *)
  ignore (Blame.on name links.first parent);
  fun () -> Blame.on name (fun parent -> start_at [] (links.first parent)) parent

let children first next parent =
  let found = function Before child -> Some child | At_end _ -> None in
  { first = (fun parent -> found (first parent)); next = (fun child -> found (next child)); parent }

let function_links = children function_begin function_succ global_parent
let block_links = children block_begin block_succ block_parent
let instruction_links = children instr_begin instr_succ instr_parent
let use_links = { first = use_begin; next = use_succ; parent = used_value }

let functions = walk "functions" function_links
let globals = walk "globals" (children global_begin global_succ global_parent)
let aliases = walk "aliases" (children alias_begin alias_succ global_parent)
let ifuncs = walk "ifuncs" (children ifunc_begin ifunc_succ global_parent)
let arguments = walk "arguments" (children param_begin param_succ param_parent)
let blocks = walk "blocks" block_links
let instructions = walk "instructions" instruction_links
let instructions_in name f = Seq.flat_map (walk name instruction_links) (walk name block_links f)
let function_instructions = instructions_in "function_instructions"

let module_instructions m =
  let name = "module_instructions" in
  Seq.flat_map (instructions_in name) (walk name function_links m)

let operands v =
  if not (Blame.on "operands" is_constant v || Raw.value_id v = Instruction) then
    Blame.on "operands" (Blame.wrong_kind "an instruction or a constant") v;
  let slot index =
    match if_there num_operands v with
    | Some count when index < count -> Some (operand_use v index, index + 1)
    | _ -> None
  in
  Seq.unfold (Blame.on "operands" slot) 0

let uses = walk "uses" use_links

module Values = Set.Make (struct type t = llvalue let compare = compare end)

let users v =
  let rec unseen seen slots () =
    match slots () with
    | Seq.Nil -> Seq.Nil
    | Seq.Cons (slot, rest) ->
      let user = user slot in
      if Values.mem user seen then unseen seen rest () else Seq.Cons (user, unseen (Values.add user seen) rest)
  in
  unseen Values.empty (walk "users" use_links v)

let successors b =
  let terminator () = Blame.on "successors" block_terminator b in
  let is_alive target = Option.is_some (Blame.on "successors" (if_there value_of_block) target) in
  ignore (terminator ());
  fun () -> Seq.filter is_alive (Array.to_seq (Option.fold ~none:[||] ~some:Llvm.successors (terminator ()))) ()

let predecessors b =
  let source slot = if is_terminator (user slot) then Raw.enclosing_block (user slot) else None in
  Seq.filter_map source (walk "predecessors" use_links (Blame.on "predecessors" value_of_block b))
