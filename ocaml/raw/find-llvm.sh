#!/usr/bin/env bash
# Prints the path of LLVM 22's llvm-config, or says what was found and what to install.
set -euo pipefail

major=22
if [ -n "${LLVM_CONFIG:-}" ]; then
  candidates=("$LLVM_CONFIG")
else
  candidates=("llvm-config-$major" "llvm-config$major" "llvm-config-mp-$major" llvm-config
    "/usr/lib/llvm-$major/bin/llvm-config" /usr/{lib,lib64}/llvm{,/}"$major/bin/llvm-config"
    {/opt/homebrew,/usr/local}/opt/llvm{"@$major",}/bin/llvm-config)
fi

found=
for candidate in "${candidates[@]}"; do
  if ! version=$("$candidate" --version 2>/dev/null); then
    [ -z "${LLVM_CONFIG:-}" ] || found+="LLVM_CONFIG is $candidate, which does not run. "
  elif [ "${version%%.*}" != $major ]; then
    found+="$candidate is LLVM $version. "
  elif [ ! -e "$("$candidate" --includedir)/llvm/IR/Value.h" ]; then
    found+="$candidate is LLVM $version, without its headers. "
  else
    command -v "$candidate"
    exit
  fi
done
echo "LLVM $major was not found. ${found}Install it (llvm-$major-dev on Debian), or set LLVM_CONFIG to its llvm-config." >&2
exit 1
