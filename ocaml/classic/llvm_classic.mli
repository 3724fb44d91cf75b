(** The interface of LLVM 14's bindings, over the installed LLVM. Compile a program written for typed pointers with
    [-open Llvm_classic], and these modules take the place of the modern ones. *)

(** {1 Moving to the modern interface} *)

module Llvm_modern = Llvm
(** The modern [Llvm], which the classic one hides. *)

module Llvm_convert = Convert
module Passes = Passes
module Llvm_15 = Llvm_15

(** {1 LLVM 14's modules} *)

module Llvm = Core
module Llvm_all_backends = Llvm_all_backends
module Llvm_analysis = Analysis
module Llvm_bitreader = Bitreader
module Llvm_bitwriter = Llvm_bitwriter
module Llvm_debuginfo = Debuginfo
module Llvm_executionengine = Engine
module Llvm_ipo = Ipo
module Llvm_irreader = Irreader
module Llvm_linker = Linker
module Llvm_passmgr_builder = Passmgr_builder
module Llvm_scalar_opts = Scalar_opts
module Llvm_target = Target
module Llvm_transform_utils = Transform_utils
module Llvm_vectorize = Vectorize
