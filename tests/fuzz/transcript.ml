(* What a sequence of calls gave, so that it can be run with the shortcuts on and off, and compared. *)

open Shape

let channel = ref None

let note (what : string) (describe : unit -> string) = Option.iter (fun channel -> output_value channel (what, describe ())) !channel

let is_address number = number lsr 44 > 0 && number lsr 48 = 0

(* A handle is an address, so only that there was one counts. *)
let rec show shape value =
  let all element items = String.concat "," (List.rev_map (show element) items) in
  match shape with
  | Int when is_address (Obj.obj value) -> "an address"
  | Int64 when is_address (Int64.to_int (Obj.obj value)) -> "an address"
  | Bool | Int -> string_of_int (Obj.obj value)
  | Int64 -> Int64.to_string (Obj.obj value)
  | Float -> Printf.sprintf "%h" (Obj.obj value)
  | String -> (Obj.obj value : string)
  | Array element -> all element (Array.to_list (Obj.obj value))
  | List element -> all element (Obj.obj value)
  | Variant _ when Obj.is_int value -> string_of_int (Obj.obj value)
  | Variant cases when Obj.tag value <> Obj.double_array_tag ->
    let fields = List.nth (List.filter (( <> ) []) cases) (Obj.tag value) in
    Printf.sprintf "%d(%s)" (Obj.tag value) (String.concat "," (List.mapi (fun i field -> show field (Obj.field value i)) fields))
  | Unit | Variant _ | Nativeint | Handle _ | Seq _ | Arrow _ -> "_"

(* Each run has a process of its own, and an empty folder of the same name, which [enter] makes. *)
let of_run ~enter setting run =
  let path = Filename.concat (Sys.getcwd ()) setting and folder = Filename.concat (Sys.getcwd ()) "run" in
  let body () =
    Unix.putenv "LLVM_OCAML_SHORTCUTS" setting;
    let file = open_out_bin path in
    channel := Some file;
    enter folder;
    run ();
    close_out file
  in
  Harness.check "the run ended well" (Harness.outcome_in_child ("with the shortcuts " ^ setting, body) = Pass);
  Sys.rename folder (path ^ ".done");
  open_in_bin path

(* LLVM prints the address of what has no name or number. *)
let address = Str.regexp "0x[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]+"

(* Of several calls that keep the verifier from speaking, or faults of a phi, a report names one by address. *)
let culprit = Str.regexp "until this is finished: .*\\|^label %.*\\|^PHI node \\(.*\n?\\)*"
let lines (what, text) = what :: String.split_on_char '\n' (Str.global_replace culprit "" (Str.global_replace address "0x" text))

let rec first_difference = function
  | on :: rest, off :: others when on = off -> first_difference (rest, others)
  | [], [] -> None
  | on, off -> let first = function line :: _ -> line | [] -> "nothing" in Some (first on, first off)

let check_both_ways ~enter run =
  let on = of_run ~enter "on" run in
  let off = of_run ~enter "off" run in
  let next file : string * string = try input_value file with End_of_file -> ("the end", "") in
  let rec compare step last =
    let ((what, _) as one) = next on and other = next off in
    match if one = other then None else first_difference (lines one, lines other) with
    | Some (on, off) -> Harness.fail "step %d (%s, after %s) gives\n%s\nand with the shortcuts off\n%s\nin\n%s" step what last on off 
                          (String.sub (snd other) 0 (min 1000 (String.length (snd other))))
    | None -> if what = "the end" then Harness.check "some call was made" (step > 0) else compare (step + 1) what
  in
  compare 0 "the start"
