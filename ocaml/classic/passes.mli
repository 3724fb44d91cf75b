(** The legacy pass managers over the modern [Llvm], for programs written for LLVM 16:
    compile them with [-open Llvm_classic.Passes]. *)

(** The modern [Llvm], with [PassManager] and LLVM 15's names. *)
module Llvm : sig
  include module type of struct include Llvm end

  module PassManager = Pass_manager

  include Suffixed.S with type llvalue := llvalue and type lltype := lltype
  (** @inline *)
end

(** The modern [Llvm_target], with [add_analysis_passes]. *)
module Llvm_target : sig
  include module type of struct include Llvm_target end

  module TargetMachine : sig
    include module type of struct include Llvm_target.TargetMachine end

    val add_analysis_passes : [< Pipeline.any ] Pipeline.t -> t -> unit
    (** [add_analysis_passes pm tm] makes [pm] optimise for [tm]. *)
  end
end

module Llvm_scalar_opts = Scalar_opts
module Llvm_ipo = Ipo
module Llvm_vectorize = Vectorize
module Llvm_passmgr_builder = Passmgr_builder
