//! Valid IR on which a back end would stop the process, and that can be recognised beforehand.

use super::asm_template;
use crate::prelude::*;
use llvm_sys::target_machine::LLVMTargetMachineRef;
use std::ffi::c_char;

unsafe extern "C" {
    fn llvmrs_ext_has_collector(name: *const c_char) -> bool;
    fn llvmrs_ext_is_foreign_intrinsic(machine: LLVMTargetMachineRef, function: LLVMValueRef) -> bool;
}

type Verdict = std::result::Result<(), String>;

/// The functions that become machine code.
pub fn compiled_functions(module: Module) -> impl Iterator<Item = Function> {
    module.functions().filter(|function| function.is_emitted())
}

pub fn compilable(module: Module, machine: LLVMTargetMachineRef) -> Verdict {
    compiled_functions(module).try_for_each(|function| {
        known_collector(function)
            .and_then(|()| function.instructions().try_for_each(|inside| compilable_instruction(inside, machine)))
            .map_err(|problem| format!("in {}: {problem}", function.line()))
    })
}

fn known_collector(function: Function) -> Verdict {
    let name: *const c_char = query!(LLVMGetGC(function));
    if name.is_null() || query!(llvmrs_ext_has_collector(name)) {
        return Ok(());
    }
    let name: Bytes = query!(LLVMGetGC(function));
    Err(format!("unsupported GC: {name}"))
}

fn compilable_instruction(instruction: Instruction, machine: LLVMTargetMachineRef) -> Verdict {
    match instruction.op() {
        Some(Op::Call | Op::Invoke | Op::CallBr) => compilable_callee(query!(LLVMGetCalledValue(instruction)), machine),
        Some(Op::VAArg) if instruction.ty().is_aggregate() => {
            Err(format!("no back end reads a struct or an array with va_arg: {}", instruction.line()))
        }
        _ => Ok(()),
    }
}

fn compilable_callee(callee: Value, machine: LLVMTargetMachineRef) -> Verdict {
    match callee.id() {
        ValueId::InlineAsm => {
            let template = Bytes::sized(|length| query!(LLVMGetInlineAsmAsmString(callee, length)));
            let constraints = Bytes::sized(|length| query!(LLVMGetInlineAsmConstraintString(callee, length)));
            asm_template::well_formed(&String::from_utf8_lossy(&template), &String::from_utf8_lossy(&constraints))
                .map_err(|problem| format!("the inline assembly \"{template}\" has {problem}"))
        }
        ValueId::Function if query!(llvmrs_ext_is_foreign_intrinsic(machine, callee)) => {
            Err(format!("{} is an intrinsic of another target", callee.line()))
        }
        ValueId::Function if callee.name().starts_with(b"llvm.coro.") => {
            Err(format!("{} must be lowered first, as the pipeline default<O0> does", callee.line()))
        }
        _ => Ok(()),
    }
}
