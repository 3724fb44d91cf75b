(* Prints answers, a line each under the name of the question. *)

open Llvm

(* Constructors show as their numbers, which are the same on both sides. Handles must not come here. *)
let rec plain_data x =
  let fields () = String.concat ", " (List.init (Obj.size x) (fun i -> plain_data (Obj.field x i))) in
  if Obj.is_int x then string_of_int (Obj.obj x)
  else if Obj.tag x = Obj.string_tag then Printf.sprintf "%S" (Obj.obj x)
  else if Obj.tag x = Obj.double_tag then Printf.sprintf "%h" (Obj.obj x)
  else if Obj.tag x = Obj.custom_tag then Int64.to_string (Obj.obj x)
  else Printf.sprintf "%d(%s)" (Obj.tag x) (fields ())

let say question answer = Printf.printf "%s: %s\n%!" question (plain_data (Obj.repr answer))

(* The answer, or the exception with its message. *)
let attempt question f =
  match f () with answer -> say question answer | exception e -> say question (Printexc.to_string e)

(* Only which exception, where our message says more. *)
let raises question is_expected f = say question (match f () with _ -> false | exception e -> is_expected e)

(* A message without what we add after LLVM's own words, which starts with [mark]. *)
let before mark message =
  let rec from i =
    if i + String.length mark > String.length message then message
    else if String.sub message i (String.length mark) = mark then String.sub message 0 i
    else from (i + 1)
  in
  from 0

let text = string_of_llvalue
let texts values = List.map text (Array.to_list values)
let type_texts types = List.map string_of_lltype (Array.to_list types)
let label block = value_name (value_of_block block)
let print_ir m = print_string (string_of_llmodule m)

(* Sets each of [choices], and reads it back. *)
let round_trip question set get choices value =
  choices |> List.iter @@ fun choice ->
  set choice value;
  say question (get value, text value)

(* What [f] writes to the standard error. *)
let errors_of f =
  let path = Filename.temp_file "differential" ".err" in
  let saved = Unix.dup Unix.stderr and file = Unix.openfile path [ Unix.O_WRONLY ] 0 in
  Unix.dup2 file Unix.stderr;
  Fun.protect f ~finally:(fun () -> Unix.dup2 saved Unix.stderr; List.iter Unix.close [ saved; file ]);
  let written = MemoryBuffer.(as_string (of_file path)) in
  Sys.remove path;
  written
