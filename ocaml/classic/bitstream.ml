type record = { code : int; operands : int array; blob : string }

(* How an abbreviation stores one operand. *)
type encoding = Literal of int | Fixed of int | Variable of int | Array | Char6 | Blob
type cursor = { bytes : string; mutable bit : int }

exception Malformed

let is_wrapped = String.starts_with ~prefix:"\xde\xc0\x17\x0b"
let is_bitcode bytes = is_wrapped bytes || String.starts_with ~prefix:"BC\xc0\xde" bytes
let bits_left c = (8 * String.length c.bytes) - c.bit

let fixed c width =
  if width < 0 || width > bits_left c then raise Malformed;
  let rec from got value =
    if got = width then value
    else
      let offset = c.bit land 7 in
      let taken = Int.min (8 - offset) (width - got) in
      let piece = (Char.code c.bytes.[c.bit lsr 3] lsr offset) land ((1 lsl taken) - 1) in
      c.bit <- c.bit + taken;
      from (got + taken) (value lor (piece lsl got))
  in
  from 0 0

let variable c width =
  let more = 1 lsl (width - 1) in
  let rec from shift value =
    let chunk = fixed c width in
    let value = value lor ((chunk land (more - 1)) lsl shift) in
    if chunk land more = 0 then value else from (shift + width - 1) value
  in
  from 0 0

let count c width = match variable c width with n when n < 0 || n > bits_left c -> raise Malformed | n -> n
let align c = c.bit <- (c.bit + 31) land lnot 31

let encoding c =
  if fixed c 1 = 1 then Literal (variable c 8)
  else
    match fixed c 3 with
    | 1 -> Fixed (variable c 5)
    | 2 -> Variable (variable c 5)
    | 3 -> Array
    | 4 -> Char6
    | 5 -> Blob
    | _ -> raise Malformed

let abbreviation c = Array.to_list (Array.init (count c 5) (fun _ -> encoding c))

let scalar c = function
  | Literal n -> n
  | Fixed width -> fixed c width
  | Variable width -> variable c width
  | Char6 -> Char.code "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._".[fixed c 6]
  | Array | Blob -> raise Malformed

let blob c =
  let length = count c 6 in
  align c;
  if 8 * length > bits_left c then raise Malformed;
  let bytes = String.sub c.bytes (c.bit / 8) length in
  c.bit <- c.bit + (8 * length);
  align c;
  bytes

let abbreviated c encodings =
  let finish scalars rest blob =
    match Array.append (Array.of_list (List.rev scalars)) rest with
    | [||] -> raise Malformed
    | all -> { code = all.(0); operands = Array.sub all 1 (Array.length all - 1); blob }
  in
  let rec from scalars = function
    | [] -> finish scalars [||] ""
    | [ Array; element ] -> finish scalars (Array.init (count c 6) (fun _ -> scalar c element)) ""
    | [ Blob ] -> finish scalars [||] (blob c)
    | first :: rest -> from (scalar c first :: scalars) rest
  in
  from [] encodings

let unabbreviated c =
  let code = variable c 6 in
  { code; operands = Array.init (count c 6) (fun _ -> variable c 6); blob = "" }

(* The records of this block choose a kind of block, and its abbreviations are for every block of that kind. *)
let block_info = 0
let first_abbreviation = 4

let iter ~enter visit bytes =
  let c = { bytes; bit = 0 } and shared = Hashtbl.create 8 and described = ref block_info in
  let shared_by block = Memo.find shared block (fun () -> Hashtbl.create 8) in
  let rec subblock () =
    let block = variable c 8 in
    let width = variable c 4 in
    align c;
    let words = fixed c 32 in
    if block = block_info || enter block then entries block width (Hashtbl.copy (shared_by block))
    else c.bit <- c.bit + (32 * words)
  and entries block width abbreviations =
    match fixed c width with
    | 0 -> align c
    | id ->
      (match id with
       | 1 -> subblock ()
       | 2 ->
         let table = if block = block_info then shared_by !described else abbreviations in
         Hashtbl.replace table (first_abbreviation + Hashtbl.length table) (abbreviation c)
       | 3 -> found block (unabbreviated c)
       | _ -> found block (abbreviated c (Option.value (Hashtbl.find_opt abbreviations id) ~default:[])));
      entries block width abbreviations
  and found block record =
    if block <> block_info then visit block record
    else if record.code = 1 && record.operands <> [||] then described := record.operands.(0)
  in
  try
    (* The wrapper's third word is the offset of the stream, which starts with a magic word. *)
    if is_wrapped bytes then (c.bit <- 64; c.bit <- 8 * fixed c 32);
    c.bit <- c.bit + 32;
    while fixed c 2 = 1 do subblock () done
  with Malformed -> ()
