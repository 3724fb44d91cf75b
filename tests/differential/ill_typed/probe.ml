(* [probe SECONDS ROUNDS] makes each call that many times, for at most that processor time,
   and prints how far each got, a step a line:
   "NUMBER STEP TEXT". A call may crash or hang, so a child makes them, and another takes over when it dies. *)

open Llvm

let total = int_of_string Sys.argv.(2) * Array.length Calls.all

(* The verifier does not look inside types and constants, but the parser does. *)
let is_valid m text =
  Llvm_analysis.verify_module m = None
  && let context = create_context () and buffer = MemoryBuffer.of_string text in
  Fun.protect ~finally:(fun () -> MemoryBuffer.dispose buffer; dispose_context context) @@ fun () ->
  match Llvm_irreader.parse_ir_bitcode_or_assembly context buffer with
  | _ -> true
  | exception Llvm_irreader.Error _ -> false

let limit_processor_time seconds = ignore (Unix.setitimer ITIMER_PROF { it_interval = 0.; it_value = seconds })

let probe number =
  let say step text = Printf.printf "%d %s %s\n%!" number step (String.escaped text) in
  let name, draw = Calls.all.(number mod Array.length Calls.all) in
  let s = Draw.create [| Hashtbl.hash name; number / Array.length Calls.all |] in
  set_diagnostic_handler s.c (Some ignore);
  let call = draw s in
  say "call" (String.concat " " (name :: List.rev s.drawn));
  (match call () with
   | exception e -> say "refused" (Printexc.to_string e)
   | keep -> (
       say "returned" "";
       match keep () with
       | exception e -> say "unkept" (Printexc.to_string e)
       | answer ->
         let text = string_of_llmodule s.m in
         say "printed" (Digest.to_hex (Digest.string text) ^ " " ^ String.trim answer);
         say (if is_valid s.m text then "valid" else "invalid") ""));
  s

let rec take_over first =
  if first < total then begin
    let progress, report = Unix.pipe () in
    match Unix.fork () with
    | 0 ->
      (* The scenes are never freed, since ill-typed IR can crash that too, so a child makes few. *)
      let make number =
        ignore (Unix.write_substring report "." 0 1);
        limit_processor_time (float_of_string Sys.argv.(1));
        probe number
      in
      ignore (Sys.opaque_identity (List.init (min 200 (total - first)) (fun i -> make (first + i))));
      Unix._exit 0
    | child ->
      Unix.close report;
      ignore (Unix.waitpid [] child);
      let begun = Unix.read progress (Bytes.create 256) 0 256 in
      Unix.close progress;
      take_over (first + begun)
  end

let () =
  Unix.dup2 (Unix.openfile Filename.null [ O_WRONLY ] 0) Unix.stderr;
  take_over 0
