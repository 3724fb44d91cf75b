use crate::{
    ir::instructions::{
        BitwiseOr, FloatOperation, Gep, GepInstruction, IntegerComparison, MayBeExact, MayWrap, UnsignedCast,
    },
    stubs::prelude::*,
};

family! {
    #[binding]
    |(narrow, get)| (instruction: Value) -> Result<bool> {
        let instruction = narrow(instruction)?;
        Ok(query!(get(instruction)))
    }
    has_nuw = (MayWrap::of, LLVMGetNUW),
    has_nsw = (MayWrap::of, LLVMGetNSW),
    is_exact = (MayBeExact::of, LLVMGetExact),
    has_nneg = (UnsignedCast::of, LLVMGetNNeg),
    is_disjoint = (BitwiseOr::of, LLVMGetIsDisjoint),
    has_same_sign = (IntegerComparison::of, LLVMGetICmpSameSign),
    is_in_bounds = (Gep::of, LLVMIsInBounds),
}

family! {
    #[binding]
    |(narrow, set)| (flag: bool, instruction: Value) -> Result<()> {
        let instruction = narrow(instruction)?;
        Ok(ffi!(set(instruction, flag)))
    }
    set_nuw = (MayWrap::of, LLVMSetNUW),
    set_nsw = (MayWrap::of, LLVMSetNSW),
    set_exact = (MayBeExact::of, LLVMSetExact),
    set_nneg = (UnsignedCast::of, LLVMSetNNeg),
    set_disjoint = (BitwiseOr::of, LLVMSetIsDisjoint),
    set_in_bounds = (GepInstruction::of, LLVMSetIsInBounds),
}

#[binding]
pub fn set_same_sign(flag: bool, instruction: Value) -> Result<()> {
    let comparison = IntegerComparison::of(instruction)?;
    if flag {
        versions::SAME_SIGN.require()?;
    }
    Ok(ffi!(LLVMSetICmpSameSign(comparison, flag)))
}

/// A member of a set that is a list to OCaml and a mask to C.
pub(crate) trait Flag: Copy + PartialEq + 'static {
    const BITS: &[(Self, u32)];
}

pub(crate) fn mask<F: Flag>(flags: &List<F>) -> u32 {
    F::BITS.iter().filter(|(flag, _)| flags.0.contains(flag)).map(|(_, bit)| bit).sum()
}

fn members<F: Flag>(mask: u32) -> List<F> {
    List(F::BITS.iter().filter(|(_, bit)| mask & bit != 0).map(|&(flag, _)| flag).collect())
}

#[ocaml_name("Llvm.FastMathFlag.t")]
#[derive(Clone, Copy, PartialEq)]
pub enum FastMathFlag {
    AllowReassoc,
    NoNaNs,
    NoInfs,
    NoSignedZeros,
    AllowReciprocal,
    AllowContract,
    ApproxFunc,
}

impl Flag for FastMathFlag {
    const BITS: &[(Self, u32)] = &[
        (Self::AllowReassoc, LLVMFastMathAllowReassoc),
        (Self::NoNaNs, LLVMFastMathNoNaNs),
        (Self::NoInfs, LLVMFastMathNoInfs),
        (Self::NoSignedZeros, LLVMFastMathNoSignedZeros),
        (Self::AllowReciprocal, LLVMFastMathAllowReciprocal),
        (Self::AllowContract, LLVMFastMathAllowContract),
        (Self::ApproxFunc, LLVMFastMathApproxFunc),
    ];
}

#[binding]
pub fn can_use_fast_math_flags(value: Value) -> bool {
    FloatOperation::cast(value).is_some()
}

#[binding]
pub fn fast_math_flags(instruction: FloatOperation) -> List<FastMathFlag> {
    members(query!(LLVMGetFastMathFlags(instruction)))
}

#[binding]
pub fn set_fast_math_flags(flags: List<FastMathFlag>, instruction: FloatOperation) {
    let () = ffi!(ext::clear_fast_math_flags(instruction));
    ffi!(LLVMSetFastMathFlags(instruction, mask(&flags)))
}

#[ocaml_name("Llvm.GEPNoWrapFlag.t")]
#[allow(clippy::upper_case_acronyms, reason = "OCaml's names")]
#[derive(Clone, Copy, PartialEq)]
pub enum GEPNoWrapFlag {
    InBounds,
    NUSW,
    NUW,
}

impl Flag for GEPNoWrapFlag {
    const BITS: &[(Self, u32)] =
        &[(Self::InBounds, LLVMGEPFlagInBounds), (Self::NUSW, LLVMGEPFlagNUSW), (Self::NUW, LLVMGEPFlagNUW)];
}

#[binding]
pub fn gep_no_wrap_flags(gep: Gep) -> List<GEPNoWrapFlag> {
    members(query!(LLVMGEPGetNoWrapFlags(gep)))
}

#[binding]
pub fn set_gep_no_wrap_flags(flags: List<GEPNoWrapFlag>, gep: GepInstruction) {
    ffi!(LLVMGEPSetNoWrapFlags(gep, mask(&flags)))
}
