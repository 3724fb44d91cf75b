let () = print_string (Programs.join (Page.all ()))
