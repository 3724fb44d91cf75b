let map parent element : _ Llvm.llpos -> _ Llvm.llpos = function
  | At_end p -> At_end (parent p)
  | Before e -> Before (element e)

let map_reverse parent element : _ Llvm.llrev_pos -> _ Llvm.llrev_pos = function
  | At_start p -> At_start (parent p)
  | After e -> After (element e)
