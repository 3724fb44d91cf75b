(* A Markdown page's links lead to files of this project, and to headings that those have. *)

let anchor heading =
  String.lowercase_ascii heading
  |> Str.global_replace (Str.regexp "[^a-z0-9_ -]") ""
  |> String.map (function ' ' -> '-' | letter -> letter)

let anchors (page : Page.t) = List.map anchor (Page.matches "^#+ \\(.*\\)" page.prose)

let targets (page : Page.t) =
  Str.global_replace (Str.regexp "`[^`]*`") "" page.prose
  |> Page.matches "\\](\\([^)]*\\))"
  |> List.filter (fun target -> not (Harness.contains target "://"))

let leads_somewhere (page : Page.t) target =
  let beside = Filename.concat (Filename.dirname page.path) in
  match String.split_on_char '#' target with
  | [ ""; heading ] -> List.mem heading (anchors page)
  | [ file; heading ] -> Sys.file_exists (beside file) && List.mem heading (anchors (Page.load (beside file)))
  | _ -> Sys.file_exists (beside target)

let broken (page : Page.t) =
  List.filter (fun target -> not (leads_somewhere page target)) (targets page) |> List.map (( ^ ) (page.path ^ ": "))
