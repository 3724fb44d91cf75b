#!/usr/bin/env bash
# Usage: run-cargo.sh WORKSPACE_ROOT TARGET...
# Builds the Rust library, and copies it and the generated files here.
set -euo pipefail

# Beside dune's build context and not in it, where dune would delete it.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$(cd "$1/.." && pwd)/cargo}
profile=${LLVM_OCAML_CARGO_PROFILE:-release}
shift

generated=$(
  cargo build --quiet --locked --profile "$profile" --manifest-path ../../Cargo.toml \
    --message-format json-render-diagnostics |
    sed -n 's/.*"out_dir":"\([^"]*llvm-ocaml-rs-[^"]*\)".*/\1/p'
)
for target; do
  case $target in
  *.a) cp "$generated/../../../$target" . ;;
  *) cp "$generated/$target" . ;;
  esac
done
