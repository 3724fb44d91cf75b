(* Checks the docs. Run it from the project's root. *)

let () =
  Page.all ()
  |> List.iter (fun (page : Page.t) ->
      if page.samples <> [] then
        Harness.test page.path (fun () -> Reader.in_empty_folder (fun () -> Reader.follow_page page)));
  Test_checks.register ();
  Harness.run "docs"
