use crate::{
    checks::operands::{data_type, reserved},
    ir::instructions::{CatchPad, CatchSwitch, CleanupPad, Pad},
    stubs::prelude::*,
};

/// The type is `token` where a garbage collector's statepoint unwinds.
#[binding]
pub fn build_landingpad(
    ty: Type,
    personality: Constant,
    count: u64,
    name: Name,
    builder: PositionedBuilder,
) -> Result<Value> {
    if ty.id() != TypeId::Token {
        data_type(ty)?;
    }
    Ok(ffi!(LLVMBuildLandingPad(builder, ty, personality, reserved(count), name)))
}

#[binding]
pub fn build_catchswitch(
    parent: Option<Pad>,
    unwind: Option<Block>,
    count: u64,
    name: Name,
    builder: Builder,
) -> Value {
    ffi!(LLVMBuildCatchSwitch(builder, parent, unwind, reserved(count), name))
}

#[binding]
pub fn build_catchpad(switch: CatchSwitch, args: Array<Value>, name: Name, builder: Builder) -> Value {
    ffi!(LLVMBuildCatchPad(builder, switch, args, args.count(), name))
}

#[binding]
pub fn build_cleanuppad(parent: Option<Pad>, args: Array<Value>, name: Name, builder: Builder) -> Value {
    ffi!(LLVMBuildCleanupPad(builder, parent, args, args.count(), name))
}

#[binding]
pub fn build_catchret(pad: CatchPad, target: Block, builder: Builder) -> Value {
    ffi!(LLVMBuildCatchRet(builder, pad, target))
}

#[binding]
pub fn build_cleanupret(pad: CleanupPad, unwind: Option<Block>, builder: Builder) -> Value {
    ffi!(LLVMBuildCleanupRet(builder, pad, unwind))
}
