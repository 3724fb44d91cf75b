exception Misuse of { fn : string; cause : Raw.Cause.t; message : string }
exception FeatureDisabled of string
exception IoError of string
exception UnknownAttribute of string

(* OCaml runs the functions of [at_exit] before it prints an uncaught exception. So the printer can tell that case
   without taking the place of a program's own handler. *)
let is_exiting = ref false

let how_to_find_the_call () =
  if !is_exiting && not (Printexc.backtrace_status ()) then
    "\nTo see which line made this call, compile with -g, as dune does, and run with OCAMLRUNPARAM=b."
  else ""

let () =
  at_exit (fun () -> is_exiting := true);
  List.iter
    (fun (name, e) -> Callback.register_exception ("Llvm." ^ name) e)
    [ ("Misuse", Misuse { fn = ""; cause = Dead; message = "" }); ("IoError", IoError "");
      ("UnknownAttribute", UnknownAttribute ""); ("Not_found", Not_found); ("Failure", Failure "");
      ("Invalid_argument", Invalid_argument ""); ("Out_of_memory", Out_of_memory) ];
  Printexc.register_printer (function
      | Misuse { fn; message; _ } -> Some (Printf.sprintf "Llvm.Misuse: %s: %s%s" fn message (how_to_find_the_call ()))
      | IoError message -> Some (Printf.sprintf "Llvm.IoError(%S)%s" message (how_to_find_the_call ()))
      | UnknownAttribute name -> Some (Printf.sprintf "Llvm.UnknownAttribute(%S)" name)
      | _ -> None)

let blame fn = function
  | Misuse { cause; message; _ } -> raise (Misuse { fn; cause; message })
  | e -> raise e

let blame_step fn = function
  | Misuse { cause = Dead as cause; _ } ->
    let message =
      "the element to go on from was deleted or disposed during the loop; collect the elements in a list, and delete \
       them after the loop"
    in
    raise (Misuse { fn; cause; message })
  | e -> blame fn e

let on_behalf_of fn f x = try f x with e -> blame fn e
