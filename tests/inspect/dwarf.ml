(* The variables that llvm-dwarfdump shows in the object file of some IR. *)

open Harness

type entry = { tag : string; depth : int; parent : entry option; mutable attributes : (string * string) list }

let entries path =
  with_temp_file ".o" @@ fun object_file ->
  ignore (output_of (Tools.path "llc") [ "-O0"; "-filetype=obj"; path; "-o"; object_file ]);
  let start = Str.regexp {|\(0x[0-9a-f]+\):\( +\)DW_TAG_\([a-z_]+\)|} in
  let attribute = Str.regexp " +DW_AT_\\([a-z_]+\\)\t(\\(.*\\))$" in
  let read all line =
    let group n = Str.matched_group n line and last = Option.map snd (List.nth_opt all 0) in
    if Str.string_match start line 0 then
      let depth = String.length (group 2) in
      let rec above = function Some entry when entry.depth >= depth -> above entry.parent | found -> found in
      (group 1, { tag = group 3; depth; parent = above last; attributes = [] }) :: all
    else begin
      if Str.string_match attribute line 0 then
        Option.iter (fun entry -> entry.attributes <- (group 1, group 2) :: entry.attributes) last;
      all
    end
  in
  List.fold_left read [] (Compiled.lines (output_of (Tools.path "llvm-dwarfdump") [ object_file ]))

let quoted text = let from = String.index text '"' + 1 in String.sub text from (String.rindex text '"' - from)

(* The symbol of its function, its name, its line and its type, for each that is defined and has a name. *)
let variables path =
  let all = entries path in
  let origin entry =
    List.find_map (fun link -> List.assoc_opt link entry.attributes) [ "abstract_origin"; "specification" ]
    |> Option.map (fun target -> List.assoc (String.sub target 0 10) all)
  in
  let rec find name entry =
    match List.assoc_opt name entry.attributes with None -> Option.bind (origin entry) (find name) | own -> own
  in
  let rec symbol = function
    | Some ({ tag = "subprogram" | "inlined_subroutine"; _ } as f) ->
      Option.fold ~none:"" ~some:quoted (List.find_map (fun name -> find name f) [ "linkage_name"; "name" ])
    | Some entry -> symbol entry.parent
    | None -> ""
  in
  let describe (_, entry) =
    match entry.tag, find "name" entry with
    | ("variable" | "formal_parameter"), Some name when not (List.mem_assoc "declaration" entry.attributes) ->
      let line = Option.value (find "decl_line" entry) ~default:"0" in
      Some (symbol entry.parent, quoted name, line, quoted (Option.get (find "type" entry)))
    | _ -> None
  in
  List.filter_map describe all
