// LLVM's demanglers for C++.
#include "ext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"

namespace {
// A name can refer to its own parts, so its text may double with every few bytes.
struct BoundedBuffer : itanium_demangle::OutputBuffer {
  size_t limit, parts = 0;
  bool isOver = false;

  explicit BoundedBuffer(size_t limit) : limit(limit) {}
  bool goesOn() { return !(isOver |= ++parts > limit || getCurrentPosition() > limit); }
  void printLeft(const itanium_demangle::Node &part) override {
    if (goesOn()) OutputBuffer::printLeft(part);
  }
  void printRight(const itanium_demangle::Node &part) override {
    if (goesOn()) OutputBuffer::printRight(part);
  }
};
} // namespace

// Both give null for a name that they cannot read.
extern "C" {
char *llvmrs_ext_demangle_itanium(const char *name, size_t limit) {
  ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(name)) return nullptr;
  BoundedBuffer buffer(limit);
  char *text = demangler.finishDemangle(static_cast<itanium_demangle::OutputBuffer *>(&buffer));
  return buffer.isOver ? (free(text), nullptr) : text;
}

char *llvmrs_ext_demangle_microsoft(const char *name) { return microsoftDemangle(name, nullptr, nullptr); }
}
