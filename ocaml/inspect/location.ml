type t = { directory : string; file : string; line : int; column : int; inlined_at : t option }

let of_value v =
  let inside inlined_at (directory, file, line, column) = Some { directory; file; line; column; inlined_at } in
  List.fold_left inside None (List.rev (Blame.on "Location.of_value" Raw.source_places v))

let to_string { file; line; column; _ } =
  if column = 0 then Printf.sprintf "%s:%d" file line else Printf.sprintf "%s:%d:%d" file line column
