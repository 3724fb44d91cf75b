type bits = { zeros : Llvm.llvalue; ones : Llvm.llvalue }

let on name = Blame.on ("Value_facts." ^ name)

let known_bits v ~at =
  let zeros, ones = on "known_bits" (Raw.known_bits v) at in
  { zeros; ones }

let range v ~at = Bounds.to_range (on "range" (Raw.range_at v) at)
let is_safe_to_speculate ?at i = on "is_safe_to_speculate" (Raw.is_safe_to_speculate i) at
let simplify i = on "simplify" Raw.simplify i
let fold i = on "fold" Raw.fold i
