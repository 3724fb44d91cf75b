let find table key compute =
  match Hashtbl.find_opt table key with
  | Some found -> found
  | None ->
    let made = compute () in
    Hashtbl.replace table key made;
    made
