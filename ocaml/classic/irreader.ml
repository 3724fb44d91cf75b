include Llvm_irreader

let parse_ir = Pointees.keeping "Llvm_irreader.parse_ir" parse_ir

let parse_ir_bitcode_or_assembly =
  Pointees.keeping "Llvm_irreader.parse_ir_bitcode_or_assembly" parse_ir_bitcode_or_assembly
