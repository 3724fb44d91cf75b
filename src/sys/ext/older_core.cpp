// The functions of LLVM 22's C API that older versions lack or get wrong, apart from those for debug information.
#include "ext.h"
#include "llvm-c/Analysis.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Orc.h"
#if LLVM_VERSION_MAJOR < 21
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/ThreadSafeModule.h"
#endif

#if LLVM_VERSION_MAJOR < 22
SUPPLIED LLVMValueRef LLVMConstFPFromBits(LLVMTypeRef type, const uint64_t *words) {
  Type *real = unwrap(type);
  unsigned bits = real->getScalarSizeInBits();
  APFloat number(real->getFltSemantics(), APInt(bits, ArrayRef(words, APInt::getNumWords(bits))));
  return wrap(ConstantFP::get(real->getContext(), number));
}

// The index is that of a successor, so the first case is 1.
SUPPLIED LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef instruction, unsigned index) {
  return wrap(SwitchInst::CaseIt::fromSuccessorIndex(unwrap<SwitchInst>(instruction), index)->getCaseValue());
}

SUPPLIED void LLVMSetSwitchCaseValue(LLVMValueRef instruction, unsigned index, LLVMValueRef value) {
  SwitchInst::CaseIt::fromSuccessorIndex(unwrap<SwitchInst>(instruction), index)->setValue(unwrap<ConstantInt>(value));
}

SUPPLIED void LLVMGlobalAddMetadata(LLVMValueRef global, unsigned kind, LLVMMetadataRef node) {
  unwrap<GlobalObject>(global)->addMetadata(kind, *unwrap<MDNode>(node));
}

// The older function frees its buffer.
SUPPLIED LLVMBool LLVMParseIRInContext2(LLVMContextRef context, LLVMMemoryBufferRef buffer, LLVMModuleRef *module,
                                        char **message) {
  auto view = LLVMCreateMemoryBufferWithMemoryRange(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer), "", false);
  return LLVMParseIRInContext(context, view, module, message);
}
#endif

#if LLVM_VERSION_MAJOR < 21
SUPPLIED LLVMValueRef LLVMConstDataArray(LLVMTypeRef element, const char *bytes, size_t size) {
  Type *type = unwrap(element);
  return wrap(ConstantDataArray::getRaw({bytes, size}, size / (type->getScalarSizeInBits() / 8), type));
}

SUPPLIED const char *LLVMGetRawDataValues(LLVMValueRef constant, size_t *size) {
  StringRef bytes = unwrap<ConstantDataSequential>(constant)->getRawDataValues();
  *size = bytes.size();
  return bytes.data();
}

SUPPLIED LLVMBool LLVMGetICmpSameSign(LLVMValueRef comparison) {
  return EITHER(20, unwrap<ICmpInst>(comparison)->hasSameSign(), false);
}

SUPPLIED void LLVMSetICmpSameSign(LLVMValueRef comparison, LLVMBool flag) {
  SINCE(20, unwrap<ICmpInst>(comparison)->setSameSign(flag));
}

SUPPLIED LLVMOrcThreadSafeContextRef LLVMOrcCreateNewThreadSafeContextFromLLVMContext(LLVMContextRef context) {
  auto *shared = new orc::ThreadSafeContext(std::unique_ptr<LLVMContext>(unwrap(context)));
  return reinterpret_cast<LLVMOrcThreadSafeContextRef>(shared);
}
#endif

#if LLVM_VERSION_MAJOR < 20
SUPPLIED LLVMContextRef LLVMGetValueContext(LLVMValueRef value) { return wrap(&unwrap(value)->getContext()); }

SUPPLIED LLVMContextRef LLVMGetBuilderContext(LLVMBuilderRef builder) { return wrap(&unwrap(builder)->getContext()); }

SUPPLIED LLVMValueRef LLVMGetNamedFunctionWithLength(LLVMModuleRef module, const char *name, size_t length) {
  return wrap(unwrap(module)->getFunction({name, length}));
}

SUPPLIED LLVMValueRef LLVMGetNamedGlobalWithLength(LLVMModuleRef module, const char *name, size_t length) {
  return wrap(unwrap(module)->getNamedGlobal({name, length}));
}

SUPPLIED LLVMBool LLVMIsAtomic(LLVMValueRef instruction) { return unwrap<Instruction>(instruction)->isAtomic(); }

SUPPLIED unsigned LLVMGetSyncScopeID(LLVMContextRef context, const char *name, size_t length) {
  return unwrap(context)->getOrInsertSyncScopeID({name, length});
}

SUPPLIED unsigned LLVMGetAtomicSyncScopeID(LLVMValueRef instruction) {
  return *getAtomicSyncScopeID(unwrap<Instruction>(instruction));
}

SUPPLIED void LLVMSetAtomicSyncScopeID(LLVMValueRef instruction, unsigned id) {
  Value *it = unwrap(instruction);
  auto set = [&](auto *...kinds) { ((kinds ? kinds->setSyncScopeID(id) : void()), ...); };
  set(dyn_cast<LoadInst>(it), dyn_cast<StoreInst>(it), dyn_cast<FenceInst>(it), dyn_cast<AtomicRMWInst>(it),
      dyn_cast<AtomicCmpXchgInst>(it));
}
#endif

// Before LLVM 21, the header declares the C function with other parameters than the library defines it with.
extern "C" LLVMErrorRef llvmrs_ext_static_library_generator(LLVMOrcDefinitionGeneratorRef *result,
                                                            LLVMOrcObjectLayerRef linker, const char *path) {
#if LLVM_VERSION_MAJOR >= 21
  return LLVMOrcCreateStaticLibrarySearchGeneratorForPath(result, linker, path);
#else
  auto loaded = orc::StaticLibraryDefinitionGenerator::Load(*reinterpret_cast<orc::ObjectLayer *>(linker), path);
  orc::DefinitionGenerator *generator = loaded ? loaded->release() : nullptr;
  *result = reinterpret_cast<LLVMOrcDefinitionGeneratorRef>(generator);
  return wrap(loaded.takeError());
#endif
}

// Before LLVM 21, the C functions crash on a branch for want of its probabilities. With none known, all are equal.
extern "C" void llvmrs_ext_view_cfg(Function *function, bool isOutline) {
#if LLVM_VERSION_MAJOR >= 21
  isOutline ? LLVMViewFunctionCFGOnly(wrap(function)) : LLVMViewFunctionCFG(wrap(function));
#else
  BranchProbabilityInfo unknown;
  function->viewCFG(isOutline, nullptr, &unknown);
#endif
}

// Before LLVM 22, the C function takes no call, and reads any instruction that it does not know as a cmpxchg.
extern "C" bool llvmrs_ext_is_volatile(Instruction *instruction) {
  return EITHER(22, LLVMGetVolatile(wrap(instruction)), instruction->isVolatile());
}
