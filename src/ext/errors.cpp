// Keeps LLVM from ending the process on an error.
#include "ext.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <setjmp.h>

namespace {
thread_local jmp_buf *guard = nullptr;

using Report = void (*)(const char *reason, bool isGuarded);

void onFatalError(void *report, const char *reason, bool) {
  reinterpret_cast<Report>(report)(reason, guard);
  if (guard)
    _longjmp(*guard, 1);
}
} // namespace

extern "C" {
void llvmrs_ext_on_fatal_error(Report report) {
  remove_fatal_error_handler();
  install_fatal_error_handler(onFatalError, reinterpret_cast<void *>(report));
}

void llvmrs_ext_guarded(void (*body)(void *), void *data) {
  jmp_buf here, *outer = guard;
  guard = &here;
  // LLVM's list of what it is doing lives in the frames that a jump abandons.
  const void *activities = SavePrettyStackState();
  if (_setjmp(here))
    RestorePrettyStackState(activities);
  else
    body(data);
  guard = outer;
}

void llvmrs_ext_on_diagnostic(LLVMContextRef context, DiagnosticHandler::DiagnosticHandlerTy handler, void *data,
                              bool onlyEnabledRemarks) {
  unwrap(context)->setDiagnosticHandlerCallBack(handler, data, onlyEnabledRemarks);
}

char *llvmrs_ext_parse_options(int count, const char *const *words, const char *overview) {
  return printed([&](raw_ostream &out) {
    if (!cl::ParseCommandLineOptions(count, words, overview, &out) && !out.tell())
      out << "LLVM refused an option's value";
  });
}
}
