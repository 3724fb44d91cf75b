// A pass whose name and body are chosen at run time.
#ifndef LLVMRS_PASSES_H
#define LLVMRS_PASSES_H

#include "llvm/Passes/PassBuilder.h"

template <typename Unit, typename Analyses, typename... More>
struct NamedPass final : detail::PassConcept<Unit, Analyses, More...> {
  using Body = std::function<PreservedAnalyses(Unit &, Analyses &)>;
  std::string label;
  Body body;

  NamedPass(std::string label, Body body) : label(std::move(label)), body(std::move(body)) {}
  PreservedAnalyses run(Unit &unit, Analyses &analyses, More...) override { return body(unit, analyses); }
  void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) override { out << "ocaml"; }
  StringRef name() const override { return label; }
  // Otherwise it would skip every function that clang compiles at -O0.
  bool isRequired() const override { return true; }
};

#endif
