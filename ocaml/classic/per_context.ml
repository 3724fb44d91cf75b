module Contexts = Map.Make (struct
    type t = Llvm.llcontext

    let compare (a : t) b = if a == b then 0 else compare a b
  end)

type 'a t = { initial : unit -> 'a; states : 'a Contexts.t Atomic.t }

let create initial = { initial; states = Atomic.make Contexts.empty }

let rec update t change =
  let before = Atomic.get t.states in
  if not (Atomic.compare_and_set t.states before (change before)) then update t change

let find t context =
  match Contexts.find context (Atomic.get t.states) with
  | state -> state
  | exception Not_found ->
    let state = t.initial () in
    update t (Contexts.add context state);
    state

let forget t context = update t (Contexts.remove context)
