open Llvm

let like left right =
  let resized v other = const_intcast v (type_of other) ~is_signed:false in
  try
    if classify_value left <> ConstantInt || classify_value right <> ConstantInt then right
    else
      let fitted = resized right left in
      if resized fitted right = right && int64_of_const fitted = int64_of_const right then fitted else right
  with Misuse _ -> right

let matching operator left right = operator left (like left right)
