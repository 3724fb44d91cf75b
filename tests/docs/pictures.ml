(* A page's NAME.svg is drawn from the NAME.dot that its programs write. Graphviz's layout changes with
   its version and the fonts, so a picture ends with a digest of its source, and that is compared. *)

open Harness

let check ~redraw (page : Page.t) name =
  let picture = Reader.in_root (Filename.concat (Filename.dirname page.path) (name ^ ".svg")) in
  let source = name ^ ".dot" in
  if not (Sys.file_exists source) then fail "no program of the page writes %s" source;
  let stamp = Printf.sprintf "<!-- Drawn from %s -->\n" (Digest.to_hex (Digest.file source)) in
  if redraw then write_file picture (output_of "dot" [ "-Tsvg"; source ] ^ stamp);
  if not (Sys.file_exists picture && String.ends_with ~suffix:stamp (Page.read picture)) then
    fail "%s.svg is out of date: CONTRIBUTING.md says how to redraw it" name

(* Call this in the folder where the page was followed. *)
let check_page ?(redraw = false) (page : Page.t) =
  List.iter (check ~redraw page) (Page.matches "\\](\\([^)]*\\)\\.svg)" page.prose)
