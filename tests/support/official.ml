(* The interfaces of LLVM's own bindings. They are read when a test runs, and never committed. *)

(* The findlib path of LLVM 22's, for a test that depends on the script. *)
let path =
  lazy
    (let output = Unix.open_process_in "../../scripts/official-bindings" in
     Fun.protect (fun () -> input_line output) ~finally:(fun () -> ignore (Unix.close_process_in output)))

let folder () = Filename.concat (Lazy.force path) "llvm"

(* An [external] in a signature would ask for that very C symbol. *)
let as_values =
  let value_description _ (value : Parsetree.value_description) = { value with pval_prim = []; pval_attributes = [] } in
  { Ast_mapper.default_mapper with value_description }

let signature ~folder name =
  let text = Harness.read_file (Filename.concat folder (String.uncapitalize_ascii name ^ ".mli")) in
  as_values.signature as_values (Parse.interface (Lexing.from_string text))

(* OCaml that compiles only if the module [name] includes [signature]. *)
let inclusion signature name = Format.asprintf "module _ : sig@.%a@.end = %s@." Pprintast.signature signature name

(* The names of its values, after those of their submodules. *)
let rec values signature =
  signature |> List.concat_map @@ fun (item : Parsetree.signature_item) ->
  match item.psig_desc with
  | Psig_value value -> [ value.pval_name.txt ]
  | Psig_module { pmd_name = { txt = Some name; _ }; pmd_type = { pmty_desc = Pmty_signature inner; _ }; _ } ->
    List.map (fun value -> name ^ "." ^ value) (values inner)
  | _ -> []
