let through ~find ~add table key compute =
  match find table key with
  | Some found -> found
  | None ->
    let made = compute () in
    add table key made;
    made

let find table key compute = through ~find:Hashtbl.find_opt ~add:Hashtbl.replace table key compute
