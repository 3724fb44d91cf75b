#!/usr/bin/env bash
# Prints the back ends that LLVM has and dune-project names, one a line.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The package llvm-ast builds without LLVM, and the build of llvm reports its absence.
bash "$root/ocaml/raw/find-llvm.sh" 2>/dev/null || exit 0
for target in $("$(cat llvm-config.path)" --targets-built); do
  if grep -qw "llvm_$target" "$root/dune-project"; then echo "$target"; fi
done
