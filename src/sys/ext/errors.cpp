// Keeps LLVM from ending the process on an error.
#include "ext.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <csignal>
#include <cstring>
#include <setjmp.h>

namespace {
thread_local jmp_buf *guard = nullptr;

void (*report)(const char *reason, bool isGuarded);

constexpr int reported = -1;

void onFatalError(void *, const char *reason, bool) {
  report(reason, guard);
  if (guard)
    _longjmp(*guard, reported);
}

struct sigaction earlier[NSIG];

// Only a fault above a guard is ours. OCaml's own handler turns its stack's overflow into an exception.
void onFault(int signal, siginfo_t *info, void *registers) {
  bool wasSent = info->si_code == SI_USER;
  if (guard && !wasSent)
    _longjmp(*guard, signal);
  if (earlier[signal].sa_flags & SA_SIGINFO)
    return earlier[signal].sa_sigaction(signal, info, registers);
  sigaction(signal, &earlier[signal], nullptr);
  raise(signal);
}
} // namespace

extern "C" {
// It is called once.
void llvmrs_ext_on_fatal_error(void (*reporter)(const char *reason, bool isGuarded)) {
  report = reporter;
  remove_fatal_error_handler();
  install_fatal_error_handler(onFatalError);
  struct sigaction action = {};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE})
    sigaction(signal, &action, &earlier[signal]);
}

// Runs `body` above a `setjmp`, to which a fatal error or a crash jumps.
void llvmrs_ext_guarded(void (*body)(void *), void *data) {
  jmp_buf here, *outer = guard;
  guard = &here;
  // LLVM's list of what it is doing lives in the frames that a jump abandons.
  const void *activities = SavePrettyStackState();
  int cause = _setjmp(here);
  if (!cause)
    body(data);
  guard = outer;
  RestorePrettyStackState(activities);
  if (cause > 0)
    report((Twine("it crashed (") + strsignal(cause) + "), and may have damaged memory").str().c_str(), true);
}

void llvmrs_ext_on_diagnostic(LLVMContextRef context, void (*handler)(LLVMDiagnosticInfoRef, void *), void *data,
                              bool onlyEnabledRemarks) {
  auto callback = reinterpret_cast<DiagnosticHandler::DiagnosticHandlerTy>(handler);
  unwrap(context)->setDiagnosticHandlerCallBack(callback, data, onlyEnabledRemarks);
}

// LLVM's complaint, which is empty on success.
char *llvmrs_ext_parse_options(int count, const char *const *words, const char *overview) {
  return printed([&](raw_ostream &out) {
    if (!cl::ParseCommandLineOptions(count, words, overview, &out) && !out.tell())
      out << "LLVM refused an option's value";
  });
}
}
