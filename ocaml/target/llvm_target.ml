exception Error of string

let () = Callback.register_exception "Llvm_target.Error" (Error "")

module Endian = Raw.Endian
module CodeGenOptLevel = Raw.CodeGenOptLevel
module RelocMode = Raw.RelocMode
module CodeModel = Raw.CodeModel
module CodeGenFileType = Raw.CodeGenFileType
module GlobalISelAbortMode = Raw.GlobalISelAbortMode
module FloatABI = Raw.FloatABI
module ExceptionModel = Raw.ExceptionModel
module DataLayout = Raw.DataLayout
module Target = Raw.Target

module TargetMachineOptions = struct
  module RelocMode = Raw.AnyRelocMode
  module CodeModel = Raw.AnyCodeModel

  type t = {
    cpu : string;
    features : string;
    abi : string;
    level : CodeGenOptLevel.t;
    reloc_mode : RelocMode.t;
    code_model : CodeModel.t;
  }

  let default = { cpu = ""; features = ""; abi = ""; level = Default; reloc_mode = Default; code_model = Default }
end

module TargetMachine = struct
  include Raw.TargetMachine

  let create_with_options ~triple { TargetMachineOptions.cpu; features; abi; level; reloc_mode; code_model } =
    create_with_options ~triple (cpu, features, abi, level, reloc_mode, code_model)
end
