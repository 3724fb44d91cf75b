//! The verifier reads the whole of each constant operand. When passes run on one function after another, a large table
//! that they all use is verified once, and is hidden from the verifier after that.

use crate::{
    ir::{constants::parts, *},
    lifetime::{
        handle::{self, Handles, remember},
        table::Handle,
    },
    ocaml::*,
    sys::*,
};

/// The large constants that have passed the verifier in one module.
#[derive(Default)]
struct Verified {
    module: Option<Handle>,
    constants: Handles,
}

/// An instruction, the index of one of its operands, and that operand.
type Slot = (Instruction, u32, Value);

fn large_operands(function: Function) -> Vec<Slot> {
    const LARGE: usize = 64;
    let is_large = |value: &Value| {
        matches!(value.id(), ValueId::ConstantArray | ValueId::ConstantStruct) && parts(*value).nth(LARGE).is_some()
    };
    // Only a landing pad has a rule on what kind of constant its aggregate is.
    let users = function.instructions().filter(|user| user.op() != Some(Op::LandingPad));
    let slots = users.flat_map(|user| (0..).zip(user.operands()).map(move |(index, slot)| (user, index, slot)));
    slots.filter_map(|(user, index, slot)| Some((user, index, slot.value().filter(is_large)?))).collect()
}

/// Runs `is_valid` on the function, with poison in the place of each large constant that has passed before.
pub fn verify_sparingly(function: Function, is_valid: impl FnOnce() -> Result<bool>) -> Result<bool> {
    let (slots, context) = (large_operands(function), function.context());
    let Some(module) = function.module().filter(|_| !slots.is_empty()) else { return is_valid() };
    let call = Call { context: context.number() };
    let module = Some(handle::expose(module, &call)?);
    let handles = slots.iter().map(|&(_, _, value)| handle::expose(value, &call)).collect::<Result<Vec<_>>>()?;
    let known: Vec<_> = context.part(|verified: &mut Verified| {
        if verified.module != module {
            *verified = Verified { module, ..Verified::default() };
        }
        let is_known = |(_, handle): &(Slot, &Handle)| verified.constants.contains(handle);
        slots.into_iter().zip(&handles).filter(is_known).map(|(slot, _)| slot).collect()
    });
    let fill = |operand: fn(Value) -> Value| {
        known.iter().for_each(|&(user, index, value)| ffi!(LLVMSetOperand(user, index, operand(value))))
    };
    fill(|value| query!(LLVMGetPoison(value.ty())));
    let verdict = is_valid();
    fill(|value| value);
    if matches!(verdict, Ok(true)) {
        context.part(|verified: &mut Verified| {
            handles.into_iter().for_each(|handle| _ = remember(&mut verified.constants, handle))
        });
    }
    verdict
}

/// To be called before a part of some constant is replaced, or a block whose address is taken leaves its function.
pub fn forget(context: Context) {
    context.existing_part(|verified: &mut Verified| *verified = Verified::default());
}
