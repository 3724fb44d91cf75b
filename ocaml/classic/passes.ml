module Llvm = struct
  include Llvm
  module PassManager = Pass_manager

  (* The call is for its check of the context. *)
  let set_opaque_pointers c (_ : bool) = Mistake.within "set_opaque_pointers" @@ fun () -> ignore (pointer_type c)
  let pointer_type2 c = Mistake.within "pointer_type2" @@ fun () -> pointer_type c
  let qualified_pointer_type2 c n = Mistake.within "qualified_pointer_type2" @@ fun () -> qualified_pointer_type c n
  let const_gep2 = const_gep
  let add_alias2 = add_alias
  let build_load2 = build_load
  let build_gep2 = build_gep
  let build_in_bounds_gep2 = build_in_bounds_gep
  let build_struct_gep2 = build_struct_gep
  let build_ptrdiff2 = build_ptrdiff
  let build_call2 = build_call
  let build_invoke2 = build_invoke
end

module Llvm_target = struct
  include Llvm_target

  module TargetMachine = struct
    include TargetMachine

    let add_analysis_passes = Pipeline.use_machine
  end
end

module Llvm_scalar_opts = Scalar_opts
module Llvm_ipo = Ipo
module Llvm_vectorize = Vectorize
module Llvm_passmgr_builder = Passmgr_builder
