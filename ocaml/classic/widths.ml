open Llvm

type 'a operator = llvalue -> llvalue -> 'a

let width v = integer_bitwidth (type_of v)
let resized ?(is_signed = false) v ~like = const_intcast v (type_of like) ~is_signed
let is_all_ones v = v = const_all_ones (type_of v)
let is_one v = v = const_int (type_of v) 1

(* Anything else, a dead handle included, is left for the operator to refuse in its own name. *)
let are_mixed left right =
  try
    type_of left != type_of right
    && classify_value left = ConstantInt
    && classify_value right = ConstantInt
    && type_context (type_of left) = type_context (type_of right)
    && List.for_all (fun v -> classify_type (type_of v) = Integer) [ left; right ]
  with Misuse _ -> false

(* Where [decides right], the result did not depend on [left], and had the type of [right]. *)
let fitting ?(decides = Fun.const false) fit operator left right =
  if not (are_mixed left right) then operator left right
  else if decides right then operator (resized left ~like:right) right
  else operator left (fit right ~like:left)

let wrapped v ~like = resized v ~like

let exactly is_signed v ~like =
  let fitted = resized ~is_signed v ~like in
  if resized ~is_signed fitted ~like:v = v then fitted else v

let wrapping operator = fitting wrapped operator
let product operator = fitting ~decides:is_null wrapped operator
let conjunction operator = fitting ~decides:is_null (fun v -> resized ~is_signed:(is_all_ones v) v) operator
let disjunction operator = fitting ~decides:is_all_ones wrapped operator
let unsigned operator = fitting (exactly false) operator
let signed operator = fitting (exactly true) operator
let unsigned_remainder operator = fitting ~decides:is_one (exactly false) operator
let signed_remainder operator = fitting ~decides:is_one (exactly true) operator

let comparison (predicate : Icmp.t) operator left right =
  match predicate with
  | Slt | Sle | Sgt | Sge -> wrapping operator left right
  | _ -> fitting ~decides:(fun right -> width right > width left) wrapped operator left right
