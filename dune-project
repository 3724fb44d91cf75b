(lang dune 2.9)
(using menhir 2.1)
(name llvm)
(version 22.1.0)
(formatting disabled)
(use_standard_c_and_cxx_flags true)
(license "Apache-2.0 WITH LLVM-exception")
(generate_opam_files false)

(package
 (name llvm)
 ; The official names of the libraries in ocaml/backends.
 (deprecated_package_names
  llvm_AArch64 llvm_AMDGPU llvm_ARM llvm_AVR llvm_BPF llvm_Hexagon llvm_Lanai
  llvm_LoongArch llvm_M68k llvm_MSP430 llvm_Mips llvm_NVPTX llvm_PowerPC llvm_RISCV
  llvm_SPIRV llvm_Sparc llvm_SystemZ llvm_VE llvm_WebAssembly llvm_X86 llvm_XCore
  llvm_Xtensa))

(package
 (name llvm-ast))
