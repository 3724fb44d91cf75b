// In the header of DWARF 5's table of addresses, LLVM writes the size of an address on the first target for which the
// process wrote such a table. This puts the right size there.
#include "ext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Target/TargetMachine.h"

// The size follows the table's length, which is longer in 64-bit DWARF, and its version.
static const char *byteOfSize(object::ObjectFile &file) {
  StringRef name = file.isMachO() ? "__debug_addr" : ".debug_addr";
  for (object::SectionRef section : file.sections())
    if (expectedToOptional(section.getName()) == name) {
      StringRef table = expectedToOptional(section.getContents()).value_or("");
      size_t offset = table.starts_with("\xff\xff\xff\xff") ? 14 : 6;
      return offset < table.size() ? table.data() + offset : nullptr;
    }
  return nullptr;
}

// In assembly it is the operand of the second directive before the table's label.
static const char *digitOfSize(StringRef text) {
  StringRef before = text.rsplit("addr_table_base0:\n").first;
  if (before.size() == text.size()) return nullptr;
  StringRef line = before.rsplit('\n').first.rsplit('\n').first.rsplit('\n').second;
  StringRef operand = getToken(getToken(line).second).first;
  return operand.size() == 1 ? operand.data() : nullptr;
}

// `code` is what the machine has just made of the module, as an object file or as assembly, and is on the heap.
void mendAddressSize(TargetMachine *machine, Module *module, MemoryBuffer *code) {
  // The table has no header before version 5. A machine's choice comes before the module's.
  unsigned chosen = machine->Options.MCOptions.DwarfVersion;
  if ((chosen ? chosen : module->getDwarfVersion()) < 5) return;
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(*code));
  unsigned size = (BEFORE(23, *) machine->getMCAsmInfo()).getCodePointerSize();
  if (const char *place = file ? byteOfSize(**file) : digitOfSize(code->getBuffer()))
    *const_cast<char *>(place) = file ? size : '0' + size;
}
