include Raw

exception Error of string

let () = Callback.register_exception "Llvm_remarks.Error" (Error "")

type location = { file : string; line : int; column : int }
type argument = { key : string; value : string; defined_at : location option }

type remark = {
  kind : RemarkType.t;
  pass_name : string;
  remark_name : string;
  function_name : string;
  location : location option;
  hotness : int64;
  arguments : argument list;
}

let location = Option.map (fun (file, line, column) -> { file; line; column })
let argument (key, value, place) = { key; value; defined_at = location place }

let remark (kind, (pass_name, remark_name, function_name), place, hotness, arguments) =
  { kind; pass_name; remark_name; function_name; location = location place; hotness; arguments = List.map argument arguments }

(* A large program has more remarks than [List.map] has stack for. *)
let remarks rows = List.rev (List.rev_map remark rows)
let parse_yaml buffer = remarks (parse_yaml buffer)
let parse_bitstream buffer = remarks (parse_bitstream buffer)

let collect ?passes context work =
  let on_our_behalf stub =
    try stub context with Llvm.Misuse mistake -> raise (Llvm.Misuse { mistake with fn = "Llvm_remarks.collect" })
  in
  on_our_behalf (start_collecting passes);
  match work () with
  | result -> (result, remarks (on_our_behalf finish_collecting))
  | exception e ->
    let trace = Printexc.get_raw_backtrace () in
    (try ignore (finish_collecting context) with Llvm.Misuse _ -> ());
    Printexc.raise_with_backtrace e trace

let message remark = String.concat "" (List.map (fun argument -> argument.value) remark.arguments)
