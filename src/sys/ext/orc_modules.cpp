// What llvm.orc reads from a module or its object file, or does to them, where the C API has no way.

#include "ext.h"
#include "llvm-c/Error.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/ModuleSymbolTable.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

using object::BasicSymbolRef;

static Error keepOnly(Module &module, ArrayRef<const char *> names) {
  SmallPtrSet<GlobalValue *, 16> kept;
  SmallVector<GlobalValue *> unread, aliases;
  for (const char *name : names)
    if (GlobalValue *global = module.getNamedValue(name)) unread.push_back(global);
  while (!unread.empty()) {
    for (GlobalValue *global : std::exchange(unread, {})) {
      kept.insert(global);
      if (Error error = global->materialize()) return error;
    }
    for (GlobalValue &global : module.global_values())
      if (global.hasAvailableExternallyLinkage() && !global.materialized_use_empty() && !kept.contains(&global))
        unread.push_back(&global);
  }
  for (GlobalValue &global : module.global_values()) {
    if (auto *object = dyn_cast<GlobalObject>(&global)) object->setComdat(nullptr);
    if (kept.contains(&global) || global.isDeclaration()) continue;
    // Its definition may be loaded at any distance.
    global.setVisibility(GlobalValue::DefaultVisibility);
    if (!convertToDeclaration(global)) aliases.push_back(&global);
  }
  for (GlobalValue *alias : aliases) alias->eraseFromParent();
  if (Error error = module.materializeAll()) return error;
  for (GlobalValue &global : make_early_inc_range(module.global_values()))
    if (global.removeDeadConstantUsers(); global.isDeclaration() && global.use_empty()) global.eraseFromParent();
  return Error::success();
}

extern "C" {

// Bitcode in which only `names` are still defined. The bodies of the other functions are never read.
LLVMErrorRef llvmrs_ext_orc_extract(const char *bytes, size_t length, const char *const *names, size_t count,
                                    MemoryBuffer **part) {
  LLVMContext context;
  auto module = getLazyBitcodeModule(MemoryBufferRef(StringRef(bytes, length), "part"), context);
  if (!module) return wrap(module.takeError());
  if (Error error = keepOnly(**module, ArrayRef(names, count))) return wrap(std::move(error));
  std::string written;
  raw_string_ostream out(written);
  WriteBitcodeToFile(**module, out);
  *part = MemoryBuffer::getMemBufferCopy(written).release();
  return nullptr;
}

// Gives `body` a new name, and its old one to a declaration, which takes over each use that can tell them apart.
void llvmrs_ext_orc_rename_body(GlobalValue *body, const char *name) {
  auto *type = FunctionType::get(Type::getVoidTy(body->getContext()), false);
  auto *stub = Function::Create(type, GlobalValue::ExternalLinkage, body->getAddressSpace(), "", body->getParent());
  stub->takeName(body);
  body->setName(name);
  body->replaceUsesWithIf(stub, [&](Use &use) {
    auto *call = dyn_cast<CallBase>(use.getUser());
    return call && call->isCallee(&use) ? body->isInterposable() : !isa<BlockAddress, GlobalAlias>(use.getUser());
  });
  body->setLinkage(GlobalValue::ExternalLinkage);
  if (auto *object = dyn_cast<GlobalObject>(body)) object->setComdat(nullptr);
}

// Reports each global symbol that `text` defines. Its errors are left for code generation to report.
void llvmrs_ext_orc_assembly_symbols(const char *text, size_t length, const char *triple, void *data,
                                     void (*report)(void *, const char *, size_t, bool defined, bool weak)) {
  LLVMContext context;
  LLVMContextSetDiagnosticHandler(wrap(&context), [](LLVMDiagnosticInfoRef, void *) {}, nullptr);
  Module module("", context);
  LLVMSetTarget(wrap(&module), triple);
  module.setModuleInlineAsm(StringRef(text, length));
  ModuleSymbolTable::CollectAsmSymbols(module, [&](StringRef name, BasicSymbolRef::Flags flags) {
    bool weak = flags & BasicSymbolRef::SF_Weak;
    if ((weak || flags & BasicSymbolRef::SF_Global) && !(flags & BasicSymbolRef::SF_Undefined))
      report(data, name.data(), name.size(), true, weak);
  });
}

// For ELF, code generation adds weak symbols that the IR does not show. Shared, they would tie modules together.
void llvmrs_ext_orc_localise_helpers(uint8_t *bytes, size_t length) {
  StringRef contents(reinterpret_cast<char *>(bytes), length);
  if (!contents.starts_with(ELF::ElfMagic) || bytes[ELF::EI_CLASS] != ELF::ELFCLASS64) return;
  auto file = cantFail(object::ELF64LEFile::create(contents));
  for (auto &section : cantFail(file.sections())) {
    if (section.sh_type != ELF::SHT_SYMTAB) continue;
    StringRef names = cantFail(file.getStringTableForSymtab(section));
    for (auto &symbol : cantFail(file.symbols(&section))) {
      StringRef name = cantFail(symbol.getName(names));
      if (symbol.isDefined() && (name.starts_with("DW.ref.") || name.starts_with("__emutls_t.")))
        const_cast<object::ELF64LE::Sym &>(symbol).setBinding(ELF::STB_LOCAL);
    }
  }
}

bool llvmrs_ext_orc_same_layout(const char *one, const char *other) {
  auto first = expectedToOptional(DataLayout::parse(one)), second = expectedToOptional(DataLayout::parse(other));
  return first && first == second;
}

// It writes 32 bytes.
void llvmrs_ext_blake3(const uint8_t *bytes, size_t length, uint8_t *hash) {
  copy(BLAKE3::hash<32>(ArrayRef(bytes, length)), hash);
}
}
