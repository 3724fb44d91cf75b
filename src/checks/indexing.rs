//! Rules for reaching into memory, vectors and aggregates.

use super::{
    operands::{INTEGER, INTEGERS, POINTERS, VECTOR, has_type},
    type_rules::MOST_FOLDED,
};
use crate::{ir::*, ocaml::*, sys::*};

/// What an address can step over. A struct may get its body, and so its size, later.
#[inline(always)]
fn stride(ty: Type) -> Result<()> {
    let fits = ty.is_aggregate() || ty.is_sized();
    ensure_types!(fits, ty, "expected a type that has a size, got {ty}");
    Ok(())
}

/// What a constant address can step over, as in LLVM's expression for the size of a type.
pub fn fixed_stride(ty: Type) -> Result<()> {
    stride(ty)?;
    let is_scalable: bool = on_large_stack(|| query!(ext::holds_scalable(ty)));
    ensure_types!(!is_scalable, ty, "expected a type of fixed size, got {ty}");
    Ok(())
}

#[inline]
pub fn gep(source: Type, base: Value, indices: &[Value]) -> Result<()> {
    stride(source)?;
    POINTERS.check(base)?;
    let mut lanes = base.ty().lanes();
    for &index in indices {
        INTEGERS.check(index)?;
        if let Some(own) = index.ty().lanes() {
            let (before, _) = *lanes.get_or_insert(own);
            ensure_types!(lanes == Some(own), index, "expected {before} lanes as in the operands before, got {index}");
        }
    }
    let step = |outer: Type, &index: &Value| {
        let inner: Option<Type> = query!(ext::type_at_index(outer, index));
        inner.ok_or_else(|| no_such_index(outer, index))
    };
    indices.iter().skip(1).try_fold(source, step).map(drop)
}

#[cold]
fn no_such_index(outer: Type, index: Value) -> Error {
    if outer.id() != TypeId::Struct {
        return misuse!(Operand_type, "there are too many indices: {index} cannot lead into {outer}");
    }
    let fields = outer.contained().len();
    misuse!(Out_of_range, "expected an i32 constant below {fields} for a field of {outer}, got {index}")
}

/// As in any address, an index into an array or a vector may be past its end.
#[inline]
pub fn struct_gep(source: Type, base: Value, index: u32) -> Result<()> {
    POINTERS.check(base)?;
    if source.is_vector() || source.id() == TypeId::Array { Ok(()) } else { member(source, index).map(drop) }
}

/// The type of a member of a struct or an array.
#[inline]
pub fn member(aggregate: Type, index: u32) -> Result<Type> {
    let (count, place) = match aggregate.array_length() {
        Some(length) => (length, 0),
        None if aggregate.id() == TypeId::Struct => (aggregate.contained().len() as u64, index as usize),
        None => return Err(misuse!(Operand_type, "expected a struct or an array, got {aggregate}")),
    };
    ensure!(u64::from(index) < count, Out_of_range, "index {index} is out of range: {aggregate} has {count} members");
    Ok(aggregate.contained()[place])
}

#[inline]
pub fn insert_member(aggregate: Value, new: Value, index: u32) -> Result<()> {
    has_type(new, member(aggregate.ty(), index)?)?;
    let is_huge = aggregate.ty().array_length().is_some_and(|length| length > MOST_FOLDED.into());
    let is_folded = aggregate.is_constant() && new.is_constant();
    ensure!(!(is_huge && is_folded), Out_of_range, "a constant can spell out {MOST_FOLDED} elements: {aggregate}");
    Ok(())
}

#[inline]
pub fn extract_element(vector: Value, index: Value) -> Result<()> {
    VECTOR.check(vector)?;
    INTEGER.check(index)
}

#[inline]
pub fn insert_element(vector: Value, element: Value, index: Value) -> Result<()> {
    extract_element(vector, index)?;
    has_type(element, vector.ty().scalar())
}

pub fn shuffle(first: Value, second: Value, mask: Value) -> Result<()> {
    VECTOR.check_both(first, second)?;
    let is_valid: bool = query!(ext::mask_is_valid(first, mask));
    ensure!(is_valid, Operand_type, "expected a constant i32 vector of lanes of two {}, got {mask}", first.ty());
    Ok(())
}
