open Syntax

let without_leading_zeros digits =
  let last = String.length digits - 1 in
  let rec first i = if i < last && digits.[i] = '0' then first (i + 1) else i in
  let start = first 0 in
  String.sub digits start (last + 1 - start)

let decimal text =
  match int_of_string_opt text with
  | Some small -> Small small
  | None when text.[0] = '-' -> Big ("-" ^ without_leading_zeros (String.sub text 1 (String.length text - 1)))
  | None -> Big (without_leading_zeros text)

let hex_value = function
  | '0' .. '9' as c -> Char.code c - Char.code '0'
  | 'a' .. 'f' as c -> Char.code c - Char.code 'a' + 10
  | 'A' .. 'F' as c -> Char.code c - Char.code 'A' + 10
  | _ -> -1

(* The decimal digits of [nibbles + plus], through limbs of seven digits, the lowest first. *)
let decimal_digits nibbles ~plus =
  let base = 10_000_000 and limbs = Array.make ((Array.length nibbles / 5) + 2) 0 and used = ref 1 in
  let multiply_add factor addend =
    let carry = ref addend in
    for i = 0 to !used - 1 do
      let sum = (limbs.(i) * factor) + !carry in
      limbs.(i) <- sum mod base;
      carry := sum / base
    done;
    if !carry > 0 then (limbs.(!used) <- !carry; incr used)
  in
  Array.iter (multiply_add 16) nibbles;
  multiply_add 1 plus;
  String.concat "" (List.init !used (fun i -> Printf.sprintf "%07d" limbs.(!used - 1 - i)))

(* LLVM takes the highest set bit of a signed literal for its sign, so [s0x7] is -1. *)
let hexadecimal ~signed digits =
  let digits = without_leading_zeros digits in
  let nibbles = Array.init (String.length digits) (fun i -> hex_value digits.[i]) in
  if signed && digits <> "0" then
    let top_mask = List.find (fun mask -> mask >= nibbles.(0)) [ 1; 3; 7; 15 ] in
    let complement = Array.mapi (fun i nibble -> nibble lxor if i = 0 then top_mask else 15) nibbles in
    decimal ("-" ^ decimal_digits complement ~plus:1)
  else decimal (decimal_digits nibbles ~plus:0)

(* As in LLVM, digits past the sixteenth push out the first ones, and all is zero once that makes the number smaller. *)
let word digits =
  let push bits digit =
    Option.bind bits @@ fun bits ->
    let pushed = Int64.(logor (shift_left bits 4) (of_int (hex_value digit))) in
    if Int64.unsigned_compare pushed bits < 0 then None else Some pushed
  in
  Option.value (String.fold_left push (Some 0L) digits) ~default:0L

let hex_float format digits =
  let length = String.length digits in
  let part start size = word (String.sub digits start (min size (length - start))) in
  let split at make = Some (make (part 0 at) (part at 16)) in
  let short make =
    let bits = word digits in
    if Int64.shift_right_logical bits 16 = 0L then Some (make (Int64.to_int bits)) else None
  in
  let middle = if length >= 16 then 16 else 0 in
  match format with
  | "H" -> short (fun bits -> Half_bits bits)
  | "R" -> short (fun bits -> Bfloat_bits bits)
  | "K" -> split (min 4 length) (fun top rest -> X86_fp80_bits (Int64.to_int top, rest))
  | "L" -> split middle (fun low high -> Fp128_bits (low, high))
  | "M" -> split middle (fun large small -> Ppc_fp128_bits (large, small))
  | _ -> Some (Double_bits (word digits))

let unescape text =
  if not (String.contains text '\\') then text
  else begin
    let length = String.length text in
    let out = Buffer.create length in
    let nibble i = if i < length then hex_value text.[i] else -1 in
    let rec from i =
      if i < length then
        match text.[i] with
        | '\\' when i + 1 < length && text.[i + 1] = '\\' -> emit '\\' (i + 2)
        | '\\' when nibble (i + 1) >= 0 && nibble (i + 2) >= 0 ->
          emit (Char.chr ((nibble (i + 1) * 16) + nibble (i + 2))) (i + 3)
        | c -> emit c (i + 1)
    and emit c next = Buffer.add_char out c; from next in
    from 0;
    Buffer.contents out
  end
