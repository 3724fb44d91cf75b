#!/usr/bin/env bash
# Finds LLVM 22, and writes its llvm-config's path and the flags to compile and link with it.
set -euo pipefail

major=22
if [ -n "${LLVM_CONFIG:-}" ]; then
  candidates=("$LLVM_CONFIG")
else
  candidates=("llvm-config-$major" "llvm-config$major" llvm-config "/usr/lib/llvm-$major/bin/llvm-config")
fi

found=
for candidate in "${candidates[@]}"; do
  version=$("$candidate" --version 2>/dev/null) || continue
  if [ "${version%%.*}" = $major ]; then
    config=$(command -v "$candidate")
    break
  fi
  found+=" $candidate is LLVM $version."
done
if [ -z "${config:-}" ]; then
  echo "LLVM $major was not found.$found Install llvm-$major-dev, or set LLVM_CONFIG to its llvm-config." >&2
  exit 1
fi

libdir=$("$config" --libdir)
printf %s "$config" >llvm-config.path
echo "(-O2 -fPIC -DNDEBUG -fno-access-control -Wall -Wno-invalid-offsetof $("$config" --cxxflags | sed 's/-I/-isystem /'))" >cxx_flags.sexp
echo "(-L$libdir -Wl,-rpath,$libdir $("$config" --link-shared --libs) -lstdc++ -lpthread -ldl -lm)" >link_flags.sexp
