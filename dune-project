(lang dune 2.9)
(using menhir 2.1)
(name llvm)
(version 22.1.0)
(formatting disabled)
(use_standard_c_and_cxx_flags true)
(license "Apache-2.0 WITH LLVM-exception")
(generate_opam_files false)

(package
 (name llvm))

(package
 (name llvm-ast))
