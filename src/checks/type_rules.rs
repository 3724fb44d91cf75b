//! The rules for which types may contain which, and for which values a type may have.

use super::operands::holds_data;
use crate::{ir::*, ocaml::*, sys::*};
use std::collections::HashMap;
use std::{collections::HashSet, ffi::c_char, ops::RangeInclusive};

// An opaque struct passes wherever a struct does, as it may get its body later.
kinds! { Type:
    ResultType = ("a type that a function can return", |t| {
        !matches!(t.id(), TypeId::Function | TypeId::Label | TypeId::Metadata)
    }),
    ParameterType = ("a type that a function can take", |t| {
        !matches!(t.id(), TypeId::Void | TypeId::Function | TypeId::Label)
    }, |t| t.is_void().then_some("a function with no parameters takes the empty array")),
    FieldType = ("a type that a struct can hold", holds_data),
    StorableType = ("a type that an array or a variable can hold", |t| holds_data(t) && t.id() != TypeId::X86Amx),
    LaneType = ("a type that a vector can hold", |t| query!(ext::is_vector_element(t))),
    ZeroableType = ("a type that has a zero", has_zero),
}

/// Whether LLVM can make a zero of this type, be it one that is not valid.
pub fn can_make_zero(ty: Type) -> bool {
    !matches!(ty.id(), TypeId::Void | TypeId::Function | TypeId::Label | TypeId::Metadata | TypeId::X86Amx)
}

/// LLVM makes the zero of a member whenever something reads it.
fn has_zero(ty: Type) -> bool {
    fn search(ty: Type, seen: &mut HashSet<Type>) -> bool {
        match ty.id() {
            TypeId::TargetExt => query!(ext::target_type_has_zero(ty)),
            TypeId::Struct | TypeId::Array => {
                !seen.insert(ty) || ty.contained().iter().all(|&member| search(member, seen))
            }
            id => id == TypeId::Token || StorableType::cast(ty).is_some(),
        }
    }
    ty.is_integer() || ty.is_pointer() || on_large_stack(|| search(ty, &mut HashSet::new()))
}

/// LLVM folds a constant element by element, and ends the process when memory runs out. Any operation on a vector
/// may be folded, so this bounds its type.
pub const MOST_FOLDED: u32 = 1 << 24;

#[inline]
pub fn within(what: &str, number: i64, range: RangeInclusive<u32>) -> Result<u32> {
    let allowed = u32::try_from(number).ok().filter(|number| range.contains(number));
    allowed
        .ok_or_else(|| misuse!(Out_of_range, "expected {what} from {} to {}, got {number}", range.start(), range.end()))
}

/// A width or a number of lanes. LLVM makes a type for 0 too, which is not valid.
#[inline]
pub fn count_up_to(what: &str, number: i64, most: u32, context: Context) -> Result<u32> {
    within(what, number, 1..=most).or_else(|refusal| match number {
        0 if context.checks_types() => Err(refusal.liftable()),
        0 => Ok(0),
        _ => Err(refusal),
    })
}

pub fn valid_address_space(number: i64) -> Result<u32> {
    within("an address space", number, 0..=cxx::field::TYPE_DATA.largest())
}

/// Takes over the message of a `ext::check_*` function, which is null if LLVM has no objection.
pub fn objection(message: *mut c_char) -> Option<Bytes> {
    (!message.is_null()).then(|| crate::sys::ffi::Receive::receive(message))
}

/// The members' types in each constant that was made of a struct before it had a body.
#[derive(Default)]
pub struct EarlyConstants(pub HashMap<Type, HashSet<Vec<Type>>>);
