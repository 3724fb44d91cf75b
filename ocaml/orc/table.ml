open State

let entries dylib name = Option.value (Hashtbl.find_opt dylib.symbols name) ~default:[]
let in_force dylib name = List.find_map (fun dylib -> List.nth_opt (entries dylib name) 0) (dylib :: dylib.links)

let renamed dylib name =
  let stem = name ^ "." in
  let is_twin other =
    let suffix () = String.sub other (String.length stem) (String.length other - String.length stem) in
    String.starts_with ~prefix:stem other && other <> stem && String.for_all (fun c -> '0' <= c && c <= '9') (suffix ())
  in
  let twins dylib = List.of_seq (Seq.filter is_twin (Hashtbl.to_seq_keys dylib.symbols)) in
  List.nth_opt (List.sort compare (List.concat_map twins (dylib :: dylib.links))) 0

(* A weak definition gives way to any other, unless code is already linked to it. *)
let check_free dylib definitions =
  let check { Symbol.name; is_weak; _ } =
    if name = "" || String.contains name '\000' then Fault.refuse Bad_string "%S cannot name a symbol" name;
    match entries dylib name with
    | [] | ({ is_weak = true; _ }, { stage = Waiting _ | Prepared _; _ }) :: _ -> ()
    | _ when is_weak -> ()
    | _ ->
      Fault.refuse Bad_state
        "duplicate definition of %S in the dylib %S; choose another name, or first remove the old one with \
         Tracker.remove" name dylib.name
  in
  List.iter check definitions

let define ({ home; _ } as code) ({ Symbol.name; is_weak; _ } as definition) =
  let others = entries home name and entry = (definition, code) in
  Hashtbl.replace home.symbols name (if is_weak then others @ [ entry ] else entry :: others)

let undefine ({ home; _ } as code) { Symbol.name; _ } =
  match List.filter (fun (_, owner) -> owner != code) (entries home name) with
  | [] -> Hashtbl.remove home.symbols name
  | others -> Hashtbl.replace home.symbols name others

let is_among definitions =
  let names = Hashtbl.create 16 in
  List.iter (fun { Symbol.name; _ } -> Hashtbl.replace names name ()) definitions;
  fun { Symbol.name; _ } -> Hashtbl.mem names name

let settle code actual =
  let kept, dropped = List.partition (is_among actual) code.definitions in
  let added = List.filter (Fun.negate (is_among kept)) actual in
  check_free code.home added;
  List.iter (undefine code) dropped;
  List.iter (define code) added;
  code.definitions <- List.rev_append (List.rev kept) added
