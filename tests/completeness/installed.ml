(* The package as it is installed. *)

let is_present package = fst (Harness.command "ocamlfind" [ "query"; package ]) = 0
let folder () = String.trim (Harness.output_of "ocamlfind" [ "query"; "llvm" ])

let rec files_below path =
  if not (Sys.file_exists path && Sys.is_directory path) then [ path ]
  else List.concat_map (fun name -> files_below (Filename.concat path name)) (Array.to_list (Sys.readdir path))

let rec values_in prefix signature =
  signature |> List.concat_map @@ function
  | Types.Sig_value (name, value, _) -> [ (prefix ^ "." ^ Ident.name name, value) ]
  | Types.Sig_module (name, _, { md_type = Mty_signature inner; _ }, _, _) ->
    values_in (prefix ^ "." ^ Ident.name name) inner
  | _ -> []

(* Each value of a public module, by its full name. Dune names private modules with two underscores. *)
let values () =
  let is_public path = Filename.extension path = ".cmi" && not (Harness.contains (Filename.basename path) "__") in
  List.filter is_public (files_below (folder ())) |> List.concat_map @@ fun path ->
  let { Cmi_format.cmi_name; cmi_sign; _ } = Cmi_format.read_cmi path in
  values_in cmi_name cmi_sign
