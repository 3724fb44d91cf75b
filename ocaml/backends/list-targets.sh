#!/usr/bin/env bash
# Prints the back ends that LLVM has and dune-project names, one a line.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The package llvm-ast builds without LLVM, and the build of llvm reports its absence.
config=$(bash ocaml/raw/find-llvm.sh 2>/dev/null) || exit 0
for target in $("$config" --targets-built); do
  if grep -qw "llvm_$target" dune-project; then echo "$target"; fi
done
