include Llvm_bitreader

let get_module = Pointees.keeping "Llvm_bitreader.get_module" get_module
let parse_bitcode = Pointees.keeping "Llvm_bitreader.parse_bitcode" parse_bitcode
