(* Prints IR and answers got through the official interface alone, so that it builds on either bindings. *)

let () =
  List.iter (fun emit -> emit ()) [ Constants.emit; Operators.emit; Data.emit; Control.emit ];
  Report.print_ir Scene.m;
  List.iter (fun emit -> emit ())
    [ Type_queries.emit; Value_queries.emit; Global_queries.emit; Walks.emit; Instruction_queries.emit; Files.emit;
      Debug_nodes.emit; Back_end.emit; Engine.emit ]
