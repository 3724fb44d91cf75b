let to_range : _ -> Constant_range.t = function
  | [| lower; upper; signed_min; signed_max; unsigned_min; unsigned_max |] ->
    Range { lower; upper; signed = (signed_min, signed_max); unsigned = (unsigned_min, unsigned_max) }
  | _ -> Empty
