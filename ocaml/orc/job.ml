open State

let patience_ms = 2000
let is_own job = job.thread = Raw.Engine.this_thread ()
let is_awaited job = not (job.is_over || is_own job || (job.in_user_code && job.awaited_ms >= patience_ms))

let await job =
  while is_awaited job do
    Raw.Engine.pause 1;
    if job.in_user_code then job.awaited_ms <- job.awaited_ms + 1
  done

let await_others jit = List.iter (fun job -> if job.in_user_code then await job) jit.jobs

let run jit task ~is_needed work =
  let job =
    { thread = Raw.Engine.this_thread (); task; in_user_code = false; awaited_ms = 0; has_company = false;
      is_over = false }
  in
  let is_rival other =
    is_awaited other && match (task, other.task) with Generating _, Generating _ -> true | _ -> task = other.task
  in
  let meet other = if is_awaited other then (other.has_company <- true; job.has_company <- true) in
  let claim () =
    jit.jobs <- List.filter (fun other -> not other.is_over) jit.jobs;
    match List.find_opt is_rival jit.jobs with
    | _ when not (is_needed ()) -> `Done
    | Some rival -> `After rival
    | None -> List.iter meet jit.jobs; jit.jobs <- job :: jit.jobs; `Claimed
  in
  let rec start () =
    match Jit.locked jit claim with `Done -> () | `After rival -> await rival; start () | `Claimed -> work job
  in
  (* A plain store ends it, which no interrupt can prevent. *)
  match start () with
  | () -> job.is_over <- true
  | exception e -> job.is_over <- true; raise e

(* The frame of this function is on the stack while the user's code runs, and not while that is suspended. *)
let[@inline never] on_marked_frame f x = Sys.opaque_identity (f x)
let frames count = Printexc.(raw_backtrace_entries (get_callstack count))

let is_on_marked_frame () =
  let innermost () = Printexc.get_callstack 2 |> Sys.opaque_identity in
  match Printexc.raw_backtrace_entries (on_marked_frame innermost ()) with
  | [| _; marked |] -> Array.mem marked (frames max_int)
  | _ -> true

let call_user job f x =
  job.in_user_code <- true;
  on_marked_frame f x;
  job.in_user_code <- false

let is_inside jit chosen =
  List.exists (fun job -> is_own job && job.in_user_code && not job.is_over && chosen job.task) jit.jobs
  && is_on_marked_frame ()
