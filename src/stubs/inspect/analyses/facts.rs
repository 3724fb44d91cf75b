//! What is known of one value: its bits, its range, and what it may be replaced by.

use crate::{engines::analyses::Analyses, ir::instructions::CallSite, stubs::prelude::*};
use std::ptr::null_mut;

kinds! { Value:
    Ranged = ("an integer or a vector of them", |v| v.ty().scalar().is_integer()),
    MadeOfBits = ("an integer, a pointer or a vector of them", |v| {
        v.ty().scalar().is_integer() || v.ty().scalar().is_pointer()
    }),
}

/// The six constants that `fill` stores for a range, or none for an empty one.
pub fn range_bounds(analyses: Analyses, fill: impl Fn(*mut LLVMValueRef)) -> Result<Array<Value>> {
    let mut bounds = [null_mut(); 6];
    analyses.ask(|| fill(bounds.as_mut_ptr()))?;
    Ok(bounds.into_iter().map_while(ffi::Receive::receive).collect())
}

/// LLVM follows a value back from `at`, and trusts that it will meet its definition.
fn analyses_for(value: Value, at: Instruction) -> Result<Analyses> {
    let analyses = Analyses::around(at)?;
    analyses.ensure_in_scope(value)?;
    let is_available =
        value.op().is_none() || analyses.ask(|| query!(ext::is_available(analyses.manager, value, at)))?;
    ensure!(is_available, Bad_state, "{} is not computed on every path to {}", value.line(), at.line());
    Ok(analyses)
}

fn is_reachable(analyses: Analyses, instruction: Instruction) -> Result<bool> {
    analyses.ask(|| query!(ext::is_reachable(analyses.manager, instruction)))
}

#[binding]
pub fn known_bits(value: MadeOfBits, at: Instruction) -> Result<(Value, Value)> {
    let (analyses, mut ones) = (analyses_for(*value, at)?, null_mut());
    let zeros = analyses.ask(|| query!(ext::known_zeros(analyses.manager, value, at, &raw mut ones)))?;
    Ok((zeros, ffi::Receive::receive(ones)))
}

#[binding]
pub fn range_at(value: Ranged, at: Instruction) -> Result<Array<Value>> {
    let analyses = analyses_for(*value, at)?;
    if !is_reachable(analyses, at)? {
        return Ok(Array::from_iter([]));
    }
    range_bounds(analyses, |bounds| query!(ext::range_at(analyses.manager, value, at, bounds)))
}

#[binding]
pub fn is_safe_to_speculate(instruction: Instruction, at: Option<Instruction>) -> Result<bool> {
    let analyses = Analyses::around(instruction)?;
    at.map_or(Ok(()), |at| analyses.ensure_in_scope(*at))?;
    analyses.ask(|| query!(ext::is_safe_to_speculate(analyses.manager, instruction, at)))
}

/// To fold a call of this intrinsic, LLVM reads each lane of a constant as a number, even one that is undefined.
fn would_be_misread(call: CallSite) -> bool {
    use ValueId::*;
    let may_lack_number =
        |it: Value| it.is_constant() && !matches!(it.id(), ConstantDataVector | ConstantAggregateZero);
    call.direct_callee().is_some_and(|callee| *callee.name() == *b"llvm.wasm.dot")
        && call.arguments().flatten().any(may_lack_number)
}

family! {
    #[binding]
    |replacement| (instruction: Instruction) -> Result<Option<Value>> {
        let analyses = Analyses::around(instruction)?;
        let is_misread = CallSite::cast(*instruction).is_some_and(would_be_misread);
        // Unreachable code may use its own result, which LLVM's simplifier does not expect.
        if instruction.ty().is_void() || is_misread || !is_reachable(analyses, instruction)? {
            return Ok(None);
        }
        analyses.ask(|| query!(replacement(analyses.manager, instruction)))
    }
    simplify = ext::simplify,
    fold = ext::fold,
}
