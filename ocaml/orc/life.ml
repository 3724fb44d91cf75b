open State

let create () = { running = Atomic.make 0; death = None }

(* No number of calls brings it back to zero. *)
let closed = min_int / 2
let add life n = ignore (Atomic.fetch_and_add life.running n)

let close lives =
  let close_next earlier life =
    if Option.is_some life.death then earlier
    else if Atomic.compare_and_set life.running 0 closed then life :: earlier
    else begin
      List.iter (fun life -> add life (-closed)) earlier;
      Fault.refuse Busy "its code is running"
    end
  in
  ignore (List.fold_left close_next [] lives)

let kill life death =
  life.death <- Some death;
  if Atomic.get life.running >= 0 then add life closed

(* A removal that has closed [life] may yet be refused. It is decided once the lock is free. *)
let refuse_if_dead engine life ~name =
  Raw.Engine.lock engine;
  Raw.Engine.unlock engine;
  let refuse (cause, why) =
    raise
      (Llvm.Misuse { fn = "Llvm_orc.get_function"; cause; message = Printf.sprintf "%S cannot be called: %s" name why })
  in
  Option.iter refuse life.death

(* Nothing allocates between a change of the count and the handler, so no signal's handler can come between. *)
let rec call engine life ~name ~trampoline ~address ~release_lock words =
  if Atomic.fetch_and_add life.running 1 >= 0 then
    match Raw.Engine.call trampoline address words release_lock with
    | result -> Atomic.decr life.running; result
    | exception e -> Atomic.decr life.running; raise e
  else begin
    Atomic.decr life.running;
    refuse_if_dead engine life ~name;
    call engine life ~name ~trampoline ~address ~release_lock words
  end
