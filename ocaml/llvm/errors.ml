exception Misuse of { fn : string; cause : Raw.Cause.t; message : string }
exception FeatureDisabled of string
exception IoError of string
exception UnknownAttribute of string

let () =
  List.iter
    (fun (name, e) -> Callback.register_exception ("Llvm." ^ name) e)
    [ ("Misuse", Misuse { fn = ""; cause = Dead; message = "" }); ("IoError", IoError "");
      ("UnknownAttribute", UnknownAttribute ""); ("Not_found", Not_found); ("Failure", Failure "");
      ("Invalid_argument", Invalid_argument ""); ("Out_of_memory", Out_of_memory) ];
  Printexc.register_printer (function
      | Misuse { fn; message; _ } -> Some (Printf.sprintf "Llvm.Misuse: %s: %s" fn message)
      | IoError message -> Some (Printf.sprintf "Llvm.IoError(%S)" message)
      | UnknownAttribute name -> Some (Printf.sprintf "Llvm.UnknownAttribute(%S)" name)
      | _ -> None)

let blame fn = function
  | Misuse { cause; message; _ } -> raise (Misuse { fn; cause; message })
  | e -> raise e

let blame_step fn = function
  | Misuse { cause = Dead as cause; _ } ->
    raise (Misuse { fn; cause; message = "the element to go on from was deleted or disposed during the loop" })
  | e -> blame fn e

let on_behalf_of fn f x = try f x with e -> blame fn e
