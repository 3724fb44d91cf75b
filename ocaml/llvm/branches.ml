open Raw

let count_edges name terminator =
  if Errors.on_behalf_of name is_terminator terminator then num_successors terminator
  else invalid_arg (name ^ " can only be used on terminators")

let successors terminator = Array.init (count_edges "Llvm.successors" terminator) (successor terminator)

let fold_edges name f terminator init =
  let count = count_edges name terminator in
  let rec from edge acc =
    if edge = count then acc else from (edge + 1) (f (Errors.on_behalf_of name (successor terminator) edge) acc)
  in
  from 0 init

let fold_successors f terminator init = fold_edges "Llvm.fold_successors" f terminator init
let iter_successors f terminator = fold_edges "Llvm.iter_successors" (fun block () -> f block) terminator ()

let get_branch value =
  if not (Errors.on_behalf_of "Llvm.get_branch" is_branch value) then None
  else if is_conditional value then Some (`Conditional (condition value, successor value 0, successor value 1))
  else Some (`Unconditional (successor value 0))
