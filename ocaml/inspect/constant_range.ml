open Llvm

type t = Empty | Range of { lower : llvalue; upper : llvalue; signed : llvalue * llvalue; unsigned : llvalue * llvalue }

let number bound = match Raw.reference bound with "true" -> "-1" | "false" -> "0" | digits -> digits

let to_string =
  Blame.on "Constant_range.to_string" @@ function
  | Empty -> "empty-set"
  | Range { lower; upper; _ } ->
    let lower = number lower and upper = number upper in
    if lower = upper then "full-set" else Printf.sprintf "[%s,%s)" lower upper
