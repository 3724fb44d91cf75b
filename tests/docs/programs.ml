(* Joins the programs of some pages into one, which runs the program at the place that its argument
   names. The compiler reports an error at the page's own line. *)

let case (page : Page.t) = function
  | line, Page.Program { code; _ } ->
    Some
      (Printf.sprintf "  | %S -> let module _ = struct\n# %d %S\n%s  end in ()\n" (Page.place page line) line page.path
         code)
  | _ -> None

let join pages =
  let cases = List.concat_map (fun (page : Page.t) -> List.filter_map (case page) page.samples) pages in
  "let () =\n  match Sys.argv.(1) with\n" ^ String.concat "" cases ^ "  | place -> invalid_arg place\n"
