// The parts of a node that vary in length: its operands, its wide numbers and the words of an expression.
#include "ext.h"

extern "C" {
const LLVMMetadataRef *llvmrs_ext_node_operands(MDNode *node, size_t *count) {
  static_assert(sizeof(MDOperand) == sizeof(LLVMMetadataRef));
  *count = node->getNumOperands();
  return reinterpret_cast<const LLVMMetadataRef *>(node->op_begin());
}

// An enumerator's value, or the numerator or denominator of a fixed-point type.
Value *llvmrs_ext_node_wide_number(MDNode *node, bool isDenominator) {
#if LLVM_VERSION_MAJOR >= 21
  if (auto *fixed = dyn_cast<DIFixedPointType>(node))
    return ConstantInt::get(node->getContext(), isDenominator ? fixed->getDenominatorRaw() : fixed->getNumeratorRaw());
#endif
  return ConstantInt::get(node->getContext(), cast<DIEnumerator>(node)->getValue());
}

const uint64_t *llvmrs_ext_expression_words(DIExpression *expression, size_t *count) {
  *count = expression->getNumElements();
  return expression->getElements().data();
}

unsigned llvmrs_ext_operation_arity(uint64_t operation) { return DIExpression::ExprOperand(&operation).getNumArgs(); }
}
