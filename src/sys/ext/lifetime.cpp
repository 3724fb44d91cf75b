// Learning of deaths, and deleting IR without leaving a use that points at freed memory.
#include "ext.h"
#include "private.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TrackingMDRef.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/IR/ValueSymbolTable.h"
#include <cstdlib>
#include <deque>

namespace {
using OnDeath = void (*)(LLVMValueRef);

// LLVM keeps those of a block that has no terminator by its address, and would leave them to the next block there.
void dropTrailingRecords(BasicBlock &block) {
  if (DbgMarker *marker = block.getTrailingDbgRecords()) block.deleteTrailingDbgRecords(), marker->eraseFromParent();
}

struct Watcher : CallbackVH {
  OnDeath onDeath;
  Watcher(LLVMValueRef value, OnDeath onDeath) : CallbackVH(unwrap(value)), onDeath(onDeath) {}
  virtual ~Watcher() = default;
  void deleted() override {
    if (auto *block = dyn_cast<BasicBlock>(getValPtr())) dropTrailingRecords(*block);
    onDeath(wrap(getValPtr()));
    setValPtr(nullptr);
  }
};

struct LifeWatcher final : Watcher {
  using Watcher::Watcher;
  void deleted() override {
    Watcher::deleted();
    delete this;
  }
};

// Any instruction that still uses the value is about to be deleted too. A block's address looks after itself.
void cutUses(Value &value) {
  for (Use &use : make_early_inc_range(value.uses()))
    if (isa<Instruction>(use.getUser()))
      use.set(nullptr);
}

void dropOperands(BasicBlock &block) {
  for (Instruction &instruction : block) {
    // This is the first pass over a dying function, whose instructions mostly lie in order.
    char *ahead = reinterpret_cast<char *>(&instruction) + 1024;
    __builtin_prefetch(ahead), __builtin_prefetch(ahead + 64), __builtin_prefetch(ahead + 128);
    instruction.dropAllReferences();
  }
}

void eraseBlock(BasicBlock &block) {
  for (Instruction &instruction : block)
    cutUses(instruction);
  cutUses(block);
  dropTrailingRecords(block);
  if (block.getParent())
    block.eraseFromParent();
  else
    delete &block;
}

// Each name belongs to its value. Without a table, as when a context discards names, none is looked up to be removed.
void dropSymbolTable(Function &function) {
  auto &table = privately::SymTab(function);
  if (table) privately::NumItems(privately::vmap(*table)) = 0;
  table.reset();
}

// The function is about to be freed.
void emptyFunction(Function &function) {
  dropSymbolTable(function);
  for_each(function, dropOperands);
  while (!function.empty())
    eraseBlock(function.front());
  if (!function.hasLazyArguments())
    for_each(function.args(), cutUses);
  function.dropAllReferences();
}
} // namespace

extern "C" {
// LLVM frees the global context at exit, without the care that loose IR, deep IR or a fatal error calls for. Just
// before that, an empty one takes its place.
void llvmrs_ext_spare_at_exit(LLVMContextRef globalContext) {
  static LLVMContext *context = unwrap(globalContext);
  [[maybe_unused]] static int once = std::atexit([] { new (context) LLVMContext; });
}

void llvmrs_ext_watch_for_life(LLVMValueRef value, void (*onDeath)(LLVMValueRef)) { new LifeWatcher(value, onDeath); }

void *llvmrs_ext_watch_new() { return new std::deque<Watcher>; }

void llvmrs_ext_watch(std::deque<Watcher> *watchers, LLVMValueRef value, void (*onDeath)(LLVMValueRef)) {
  watchers->emplace_back(value, onDeath);
}

void llvmrs_ext_unwatch(std::deque<Watcher> *watchers) { delete watchers; }

// Null for metadata that lives as long as its context.
TrackingMDRef *llvmrs_ext_track(LLVMMetadataRef metadata) {
  return MetadataTracking::isReplaceable(*unwrap(metadata)) ? new TrackingMDRef(unwrap(metadata)) : nullptr;
}

LLVMMetadataRef llvmrs_ext_tracked(TrackingMDRef *tracker) { return wrap(tracker->get()); }

void llvmrs_ext_untrack(TrackingMDRef *tracker) { delete tracker; }

// Null for a string, which does not know its context.
LLVMContextRef llvmrs_ext_metadata_context(LLVMMetadataRef metadata) {
  if (auto *value = dyn_cast<ValueAsMetadata>(unwrap(metadata)))
    return wrap(&value->getContext());
  auto *node = dyn_cast<MDNode>(unwrap(metadata));
  return node ? wrap(&node->getContext()) : nullptr;
}

LLVMContextRef llvmrs_ext_record_context(LLVMDbgRecordRef record) {
  return llvmrs_ext_metadata_context(wrap(unwrap(record)->getDebugLoc().getAsMDNode()));
}

LLVMContext *llvmrs_ext_dibuilder_context(DIBuilder *builder) { return &builder->createExpression()->getContext(); }

void llvmrs_ext_each_record(LLVMBasicBlockRef block, void (*visit)(DbgRecord *, void *), void *data) {
  auto visitAll = [&](DbgMarker *marker) {
    for (DbgRecord &record : getDbgRecordRange(marker))
      visit(&record, data);
  };
  for (Instruction &instruction : *unwrap(block))
    visitAll(instruction.DebugMarker);
  visitAll(unwrap(block)->getTrailingDbgRecords());
}

// Writes the five numbers that stay the same while a pass moves a record, or changes how it computes its value.
void llvmrs_ext_record_subject(DbgRecord *record, uint64_t *subject) {
  subject[0] = uintptr_t(record->getDebugLoc().getAsMDNode());
  auto *variable = dyn_cast<DbgVariableRecord>(record);
  subject[1] = uintptr_t(variable ? variable->getRawVariable() : cast<DbgLabelRecord>(record)->getRawLabel());
  if (!variable)
    return;
  subject[2] = uint64_t(variable->getType());
  auto *expression = dyn_cast_or_null<DIExpression>(variable->getRawExpression());
  if (auto fragment = expression && expression->isValid() ? expression->getFragmentInfo() : std::nullopt)
    subject[3] = fragment->OffsetInBits, subject[4] = fragment->SizeInBits;
}

// This and the next ones cut every use to and from what they free.
void llvmrs_ext_erase_instruction(LLVMValueRef value) {
  auto *instruction = unwrap<Instruction>(value);
  cutUses(*instruction);
  if (instruction->getParent())
    instruction->eraseFromParent();
  else
    instruction->deleteValue();
}

void llvmrs_ext_erase_block(LLVMBasicBlockRef block) { eraseBlock(*unwrap(block)); }

void llvmrs_ext_delete_body(Function *function) {
  function->deleteBody();
  function->setComdat(nullptr);
}

void llvmrs_ext_erase_global(LLVMValueRef value) {
  auto *global = unwrap<GlobalValue>(value);
  if (auto *function = dyn_cast<Function>(global))
    emptyFunction(*function);
  else
    global->dropAllReferences();
  global->removeDeadConstantUsers();
  global->eraseFromParent();
}

// A context is one pointer, and the table of handles tells objects apart by the 16 bytes that they start in.
LLVMContext *llvmrs_ext_create_context() { return new (operator new(alignTo(sizeof(LLVMContext), 16))) LLVMContext; }

// A context frees `token none` last of all, and would then free the metadata around it a second time.
void llvmrs_ext_dispose_context(LLVMContextRef context) {
  ValueAsMetadata::handleDeletion(ConstantTokenNone::get(*unwrap(context)));
  unwrap(context)->~LLVMContext();
  operator delete(context);
}

void llvmrs_ext_empty_module(LLVMModuleRef module) {
  for (Function &function : *unwrap(module)) {
    bool isWorthMerging = !function.empty() && &function != &unwrap(module)->getFunctionList().back();
    emptyFunction(function);
    if (!isWorthMerging) continue;
    // A large request makes glibc merge what was just freed while it is in the cache, and not all of it at the end.
    void *volatile large = malloc(4096);
    free(large);
  }
  unwrap(module)->dropAllReferences();
}
}
