#!/usr/bin/env bash
# Writes the path of llvm-config, and the flags to compile and link with its LLVM.
set -euo pipefail

config=$(bash find-llvm.sh)
libdir=$("$config" --libdir)
printf %s "$config" >llvm-config.path
echo "(-O2 -fPIC -DNDEBUG -fno-access-control -Wall -Wno-invalid-offsetof $("$config" --cxxflags | sed 's/-I/-isystem /'))" >cxx_flags.sexp
echo "(-L$libdir -Wl,-rpath,$libdir $("$config" --link-shared --libs) -lstdc++ -lpthread -ldl -lm)" >link_flags.sexp
