// Control passing between OCaml and compiled code: entering it, leaving it by a jump, and the stubs of lazy functions.

#include "ext.h"
#include "llvm/ExecutionEngine/Orc/OrcABISupport.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/Process.h"
#include <setjmp.h>

using orc::ExecutorAddr;

#if defined(__x86_64__)
using HostAbi = orc::OrcX86_64_SysV;
#elif defined(__aarch64__)
using HostAbi = orc::OrcAArch64;
#elif defined(__riscv)
using HostAbi = orc::OrcRiscv64;
#else
using HostAbi = orc::OrcGenericABI;
#endif

namespace {
struct Entrance {
  jmp_buf exit;
  void *frame;
};

// A stub jumps through its pointer. That first leads to a trampoline, which saves every register and calls `bind`.
struct LazyStubs {
  sys::OwningMemoryBlock memory;
  char *trampolines;
  uint64_t *pointers;
  uint64_t (*resolve)(void *, size_t index);
  void *data;

  static uint64_t unbound() { return 0; }

  static uint64_t bind(LazyStubs *stubs, char *trampoline) {
    size_t index = (trampoline - stubs->trampolines) / HostAbi::TrampolineSize;
    uint64_t body = stubs->resolve(stubs->data, index);
    if (!body) return reinterpret_cast<uint64_t>(unbound);
    __atomic_store_n(stubs->pointers + index, body, __ATOMIC_RELEASE);
    return body;
  }
};
} // namespace

extern "C" {

// Calls compiled code through a trampoline, and stores in `entrance` how to come back here.
int64_t llvmrs_ext_orc_enter(int64_t trampoline, int64_t function, const int64_t *words, Entrance **entrance) {
  Entrance here;
  here.frame = __builtin_frame_address(0);
  *entrance = &here;
  return _setjmp(here.exit) ? 0 : reinterpret_cast<int64_t (*)(int64_t, const int64_t *)>(trampoline)(function, words);
}

void llvmrs_ext_orc_abandon(Entrance *entrance) { _longjmp(entrance->exit, 1); }

// OCaml 5 follows the chain of frame pointers when it grows a stack, and compiled code need not keep that chain.
// So while `body` runs, this frame links straight to the one that entered the compiled code.
void llvmrs_ext_orc_skip_frames(Entrance *entrance, void (*body)(void *), void *data) {
#if defined(__x86_64__) || defined(__aarch64__)
  void *volatile *link = static_cast<void **>(__builtin_frame_address(0));
  void *caller = *link;
  *link = entrance->frame;
  body(data);
  *link = caller;
#else
  body(data);
#endif
}

// Stores the address of each of `count` stubs. A stub asks `resolve` for its body until the answer is not zero.
// The result is null if there is no memory, or if LLVM has no stubs for this processor.
LazyStubs *llvmrs_ext_orc_create_stubs(size_t count, int64_t *addresses, uint64_t (*resolve)(void *, size_t),
                                       void *data) {
  if (std::is_same_v<HostAbi, orc::OrcGenericABI>) return nullptr;
  // A word with the resolver's address follows the trampolines.
  size_t trampolinesAt = alignTo(HostAbi::ResolverCodeSize, 16);
  size_t stubsAt = alignTo(trampolinesAt + count * HostAbi::TrampolineSize, 16) + 16;
  size_t pointersAt = alignTo(stubsAt + count * HostAbi::StubSize, sys::Process::getPageSizeEstimate());
  std::error_code error;
  sys::OwningMemoryBlock memory(sys::Memory::allocateMappedMemory(
      pointersAt + count * sizeof(uint64_t), nullptr, sys::Memory::MF_READ | sys::Memory::MF_WRITE, error));
  if (error) return nullptr;
  char *base = static_cast<char *>(memory.base());
  auto at = [&](size_t offset) { return ExecutorAddr::fromPtr(base + offset); };
  std::unique_ptr<LazyStubs> stubs(new LazyStubs{std::move(memory), base + trampolinesAt,
                                                 reinterpret_cast<uint64_t *>(base + pointersAt), resolve, data});
  HostAbi::writeResolverCode(base, at(0), ExecutorAddr::fromPtr(LazyStubs::bind), ExecutorAddr::fromPtr(stubs.get()));
  HostAbi::writeTrampolines(stubs->trampolines, at(trampolinesAt), at(0), count);
  HostAbi::writeIndirectStubsBlock(base + stubsAt, at(stubsAt), at(pointersAt), count);
  for (size_t index = 0; index < count; index++) {
    stubs->pointers[index] = at(trampolinesAt + index * HostAbi::TrampolineSize).getValue();
    addresses[index] = at(stubsAt + index * HostAbi::StubSize).getValue();
  }
  error = sys::Memory::protectMappedMemory({base, pointersAt}, sys::Memory::MF_READ | sys::Memory::MF_EXEC);
  return error ? nullptr : stubs.release();
}

void llvmrs_ext_orc_dispose_stubs(LazyStubs *stubs) { delete stubs; }
}
