(* Makes one call of any function, and holds its outcome to the promise. *)

open Shape

(* What the promise leaves out, or what would reach beyond this process. *)
let left_out =
  [ "Llvm.set_type_checks"; "Llvm.parse_command_line_options"; "Llvm.enable_pretty_stacktrace";
    "Llvm_analysis.assert_valid_"; "Llvm_analysis.view_function_cfg";
    (* These take a descriptor or a channel, and have tests of their own. *)
    "Llvm_bitwriter.write_bitcode_to_fd"; "Llvm_bitwriter.output_bitcode" ]

let bindings =
  let is_left_out binding = List.exists (fun prefix -> String.starts_with ~prefix binding.name) left_out in
  List.filter (fun binding -> binding.parameters <> [] && not (is_left_out binding)) Catalogue.all

(* With LLVM_OCAML_TRACE set to a file, each call is written there first: after a crash, read its last line. *)
let trace = Option.map open_out (Sys.getenv_opt "LLVM_OCAML_TRACE")

let show world_of binding arguments = String.concat " " (binding.name :: List.map (Recipe.show world_of) arguments)

type outcome = Returned of Obj.t | Refused of Llvm.Cause.t | Failed

let attempt world_of binding arguments =
  Option.iter (fun channel -> Printf.fprintf channel "%s\n%!" (show world_of binding arguments)) trace;
  let values = List.map (Recipe.make world_of) arguments in
  let broken what = Harness.fail "%s: %s" (show world_of binding arguments) what in
  match List.fold_left (fun f value -> (Obj.obj f : Obj.t -> Obj.t) value) binding.code values with
  | result -> Returned result
  | exception Llvm.Misuse { fn; cause; _ } -> if fn = binding.name then Refused cause else broken ("raised as " ^ fn)
  | exception ((Stack_overflow | Out_of_memory | Assert_failure _ | Match_failure _) as e) -> broken (Printexc.to_string e)
  | exception Failure text when Harness.contains text "panic" -> broken text
  | exception _ -> Failed

(* As [attempt], and a refused call must leave the main module as it was. *)
let attempt_watched world_of binding arguments =
  let text () = try Llvm.string_of_llmodule (world_of Recipe.Own).World.main with Llvm.Misuse _ -> "" in
  let before = text () in
  let outcome = attempt world_of binding arguments in
  (match outcome with
   | Refused cause when cause <> Fatal && text () <> before ->
     Harness.fail "%s was refused, and changed the module" (show world_of binding arguments)
   | _ -> ());
  outcome

let keep world binding result = World.unless_refused (fun () -> iter_handles (World.add world) binding.result result)

(* Calls write files of any name, and to both outputs. *)
let in_seclusion f =
  let folder = Filename.temp_file "llvm-fuzz" "" and home = Sys.getcwd () in
  Sys.remove folder;
  Sys.mkdir folder 0o700;
  Sys.chdir folder;
  let null = Unix.openfile "/dev/null" [ Unix.O_RDWR ] 0 in
  List.iter (Unix.dup2 null) [ Unix.stdin; Unix.stderr ];
  Fun.protect f ~finally:(fun () ->
      Array.iter Sys.remove (Sys.readdir ".");
      Sys.chdir home;
      Sys.rmdir folder)
