module Llvm = struct
  include Llvm
  module PassManager = Pass_manager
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
