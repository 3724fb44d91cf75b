#!/usr/bin/env bash
# Makes the stub libraries for native code and for bytecode, from the Rust library and the C++.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Only what the header declares stays global, so that a client may link a Rust library of its own.
grep -oE '\b(llvmrs_\w+|from_val|from_val_array|to_val)\(' llvm_ocaml.h | tr -d '(' >"$work/exports"
sed 's/^/-u /' "$work/exports" >"$work/roots"
ld -r --gc-sections --force-group-allocation "@$work/roots" libllvm_ocaml.a -o "$work/rust.o"
objcopy --keep-global-symbols "$work/exports" --strip-debug -R .llvmbc -R .llvmcmd "$work/rust.o"

cp ../../src/ext/libext.a libllvm_stubs.a
chmod u+w libllvm_stubs.a
ar rs libllvm_stubs.a "$work/rust.o"

read -ra link_flags < <(tr -d '()' <link_flags.sexp)
cc -shared -o dllllvm_stubs.so "$work/rust.o" ../../src/ext/libext.a "${link_flags[@]}"
