//! Rules for single operands and for operators, which instructions and constant expressions share.

use super::cures;
use crate::{ir::*, ocaml::*};

/// A set of types, and its name in messages.
#[derive(Clone, Copy)]
pub struct Types(pub &'static str, pub fn(Type) -> bool);

pub const INTEGER: Types = Types("an integer", Type::is_integer);
pub const BOOLEAN: Types = Types("an i1", |ty| ty.integer_width() == Some(1));
pub const POINTER: Types = Types("a pointer", Type::is_pointer);
pub const VECTOR: Types = Types("a vector", Type::is_vector);
pub const INTEGERS: Types = Types("an integer or a vector of them", |ty| ty.scalar().is_integer());
pub const FLOATS: Types = Types("a floating-point value or a vector of them", |ty| ty.scalar().is_float());
pub const POINTERS: Types = Types("a pointer or a vector of them", |ty| ty.scalar().is_pointer());
pub const COMPARABLE: Types =
    Types("an integer, a pointer or a vector of them", |ty| ty.scalar().is_integer() || ty.scalar().is_pointer());
pub const DATA: Types = Types("a value that holds data", holds_data);

impl Types {
    #[inline(always)]
    pub fn check(self, operand: Value) -> Result<()> {
        let Self(noun, contains) = self;
        ensure_types!(contains(operand.ty()), operand, "expected {noun}, got {operand}");
        Ok(())
    }

    /// For an operand of which LLVM makes a constant, or reads a part, that only types of `harmless` have.
    #[inline(always)]
    pub fn check_within(self, harmless: fn(Type) -> bool, operand: Value) -> Result<()> {
        let Self(noun, contains) = self;
        ensure!(contains(operand.ty()) || harmless(operand.ty()), Operand_type, "expected {noun}, got {operand}");
        self.check(operand)
    }

    /// The operands of a binary operator or a comparison.
    #[inline(always)]
    pub fn check_both(self, left: Value, right: Value) -> Result<()> {
        same_type(left, right)?;
        self.check(left)
    }
}

#[inline(always)]
pub fn same_type(left: Value, right: Value) -> Result<()> {
    ensure_types!(
        left.ty() == right.ty(),
        left,
        cure = cures::mismatch(left, right),
        "the operands differ in type: {left}, {right}"
    );
    Ok(())
}

#[inline(always)]
pub fn has_type(operand: Value, expected: Type) -> Result<()> {
    ensure_types!(
        operand.ty() == expected,
        operand,
        cure = cures::conversion(operand, expected),
        "expected a value of type {expected}, got {operand}"
    );
    Ok(())
}

/// Whether a phi, a select or the like can yield this type. A struct may still be waiting for its body.
#[inline(always)]
pub fn holds_data(ty: Type) -> bool {
    !matches!(ty.id(), TypeId::Void | TypeId::Function | TypeId::Label | TypeId::Metadata | TypeId::Token)
}

#[inline(always)]
pub fn data_type(ty: Type) -> Result<()> {
    ensure_types!(holds_data(ty), ty, "expected a type that holds data, got {ty}");
    Ok(())
}

#[inline(always)]
pub fn may_be_named(result: Type, name: Name) -> Result<()> {
    ensure_types!(
        !result.is_void() || name.is_empty(),
        result,
        cure = Some("pass \"\" as the name"),
        "expected no name for a void result, got \"{name}\""
    );
    Ok(())
}

#[inline]
pub fn select(condition: Value, yes: Value, no: Value) -> Result<()> {
    DATA.check_both(yes, no)?;
    let ty = condition.ty();
    let fits = ty.scalar().integer_width() == Some(1) && (!ty.is_vector() || ty.lanes() == yes.ty().lanes());
    ensure_types!(fits, ty, "expected an i1, or one for each lane of {yes}, got {condition}");
    Ok(())
}

/// The folder reads a lane of each choice for each lane of the condition.
pub fn select_is_safe(condition: Value, yes: Value, no: Value) -> bool {
    let lanes = condition.ty().lanes();
    lanes.is_none() || (yes.ty().lanes() == lanes && no.ty().lanes() == lanes)
}

/// How much room to reserve for operands that are added later. LLVM grows it as needed.
pub fn reserved(hint: u64) -> u32 {
    const MOST: u64 = 1024;
    hint.min(MOST) as u32
}
