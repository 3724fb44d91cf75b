include Passes

module Llvm = struct
  include Llvm

  let qualified_pointer_type ty space =
    Mistake.within "qualified_pointer_type" @@ fun () -> qualified_pointer_type (type_context ty) space

  let pointer_type ty = Mistake.within "pointer_type" @@ fun () -> pointer_type (type_context ty)
end
