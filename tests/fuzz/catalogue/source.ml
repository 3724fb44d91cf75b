(* Parsed OCaml files. *)

let parse parser path =
  let channel = open_in_bin path in
  Fun.protect ~finally:(fun () -> close_in channel) (fun () -> parser (Lexing.from_channel channel))

let interface = parse Parse.interface
let implementation = parse Parse.implementation
let module_name path = String.capitalize_ascii (Filename.remove_extension (Filename.basename path))

let files_in folder ~suffix =
  Sys.readdir folder |> Array.to_list |> List.filter (String.ends_with ~suffix) |> List.sort compare
  |> List.map (Filename.concat folder)

let dotted name = String.concat "." (Longident.flatten name)
