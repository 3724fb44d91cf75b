module Llvm = struct
  include Llvm
  module PassManager = Pass_manager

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
