(* The functions that the installed llvm-c headers declare, those that macros make included. *)

open Harness

type declaration = { name : string; is_deprecated : bool }

(* They belong to other libraries than LLVM's own. *)
let left_out = [ "lto.h"; "blake3.h" ]

let preprocessed () =
  let root = String.trim (output_of (Tools.path "llvm-config") [ "--includedir" ]) in
  let is_wanted path = Filename.extension path = ".h" && not (List.mem (Filename.basename path) left_out) in
  let headers = List.filter is_wanted (files_below (Filename.concat root "llvm-c")) in
  let input = String.concat "" (List.map (Printf.sprintf "#include \"%s\"\n") headers) in
  output_of ~input "cc" [ "-E"; "-P"; "-C"; "-I"; root; "-x"; "c"; "-" ]

let find_from pattern text start = try Some (Str.search_forward pattern text start) with Not_found -> None
let boundary = Str.regexp {|/\*\|//\|[;{}]|}

(* The code between semicolons and braces, each piece with the last comment before it. *)
let statements text =
  let rec from start ~comment ~code earlier =
    match find_from boundary text start with
    | None -> List.rev earlier
    | Some at -> (
        let code = code ^ String.sub text start (at - start) in
        let comment_up_to closing =
          let stop = Str.search_forward (Str.regexp_string closing) text at + String.length closing in
          let comment = if String.trim code = "" then String.sub text at (stop - at) else comment in
          from stop ~comment ~code earlier
        in
        match Str.matched_string text with
        | "/*" -> comment_up_to "*/"
        | "//" -> comment_up_to "\n"
        | _ -> from (at + 1) ~comment:"" ~code:"" ((comment, code) :: earlier))
  in
  from 0 ~comment:"" ~code:"" []

let function_name = Str.regexp {|\b\(LLVM[A-Za-z0-9_]+\) *(|}

(* An attribute, or one of the ways in which comments say it. *)
let deprecation = Str.regexp_case_fold {|\((\|@\|\* *\|this is \)deprecated|}

let functions () =
  let declared (comment, code) =
    if contains code "typedef" || find_from function_name code 0 = None then None
    else
      let name = Str.matched_group 1 code in
      Some { name; is_deprecated = find_from deprecation (comment ^ code) 0 <> None }
  in
  (* An inline function's body names others again, so the first mention counts. *)
  let first_of_each = Hashtbl.create 2048 in
  let is_first { name; _ } = (not (Hashtbl.mem first_of_each name)) && (Hashtbl.add first_of_each name (); true) in
  List.filter is_first (List.filter_map declared (statements (preprocessed ())))
