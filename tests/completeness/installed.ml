(* The package as it is installed. *)

let folder () = String.trim (Harness.output_of "ocamlfind" [ "query"; "llvm" ])

(* Each value of a public module, by its full name. Dune names private modules with two underscores. *)
let values () =
  let units = List.filter (fun path -> Filename.extension path = ".cmi") (Harness.files_below (folder ())) in
  let units = List.map (fun path -> let cmi = Cmi_format.read_cmi path in (cmi.cmi_name, cmi.cmi_sign)) units in
  let rec values_in prefix signature =
    let path name = prefix ^ "." ^ Ident.name name in
    signature |> List.concat_map @@ function
    | Types.Sig_value (name, value, _) -> [ (path name, value) ]
    | Types.Sig_module (name, _, { md_type = Mty_signature inner; _ }, _, _) -> values_in (path name) inner
    | Types.Sig_module (name, _, { md_type = Mty_alias target; _ }, _, _) ->
      let unit = Str.global_replace (Str.regexp "_*\\.") "__" (Path.name target) in
      values_in (path name) (Option.value (List.assoc_opt unit units) ~default:[])
    | _ -> []
  in
  units |> List.concat_map @@ fun (name, signature) ->
  if Harness.contains name "__" then [] else values_in name signature
