#!/usr/bin/env bash
# Usage: run-cargo.sh WORKSPACE_ROOT TARGET...
# Builds the Rust library, and copies it and the generated files here.
set -euo pipefail

here=$(pwd -P) context=$(cd "$1" && pwd -P)
shift

# A build that has no such folder lends only its C++.
if [ -n "${LLVM_OCAML_PREBUILT:-}" ] && [ -d "$LLVM_OCAML_PREBUILT/ocaml/raw" ]; then
  cd "$LLVM_OCAML_PREBUILT/ocaml/raw"
  exec cp "$@" "$here"
fi

fail() {
  echo "$*" >&2
  exit 1
}
command -v cargo >/dev/null || fail "cargo was not found. Install Rust with rustup (https://rustup.rs)."
# An old cargo cannot read the manifest far enough to say this itself.
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$here/../../Cargo.toml")
version=$("${RUSTC:-rustc}" --version | cut -d ' ' -f 2)
[ "$(cut -d . -f 2 <<<"$version")" -ge "${oldest#1.}" ] ||
  fail "$(command -v "${RUSTC:-rustc}") is Rust $version, and $oldest or later is needed." \
    "Install it with rustup (https://rustup.rs), and put it first on the PATH."

# Beside dune's build context and not in it, where dune would delete it.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$(dirname "$context")/cargo}
LLVM_CONFIG=$(<llvm-config.path)
export LLVM_CONFIG
project=(--quiet --locked --manifest-path "$here/../../Cargo.toml")

# Cargo looks upwards from where it runs for a release's crates, which dune does not copy.
cd "$DUNE_SOURCEROOT/${here#"$context"}/../.."
cargo fetch "${project[@]}" --target "$(rustc --print host-tuple)" ||
  fail "cargo could not fetch its crates. Where a build has no network, as in opam's sandbox, first run" \
    "\`cargo fetch\` in a checkout, or install the tarball that \`make dist\` writes."

# The crates have code that calls what nothing defines. Apple's linker cannot drop it from the bundle, but LTO does.
profile=${LLVM_OCAML_CARGO_PROFILE:-release}
[ "$(uname)" != Darwin ] || profile=release

# An OCaml 5 that has frame pointers follows them through our frames when a callback grows its stack. The flag is given
# here, where a user's RUSTFLAGS cannot replace it.
generated=$(
  cargo rustc "${project[@]}" --lib --offline --profile "$profile" \
    --message-format json-render-diagnostics -- -C force-frame-pointers=yes |
    sed -n 's/.*"out_dir":"\([^"]*llvm-ocaml-rs-[^"]*\)".*/\1/p'
)
for target; do
  case $target in
  *.a) cp "$generated/../../../$target" "$here" ;;
  *) cp "$generated/$target" "$here" ;;
  esac
done
