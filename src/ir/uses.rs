//! Operands and uses.

use super::kinds::User;
use crate::{
    prelude::*,
    runtime::{convert::Constructor, hints, table::Handle},
};

/// `llvm::Use`. A reference to one is good until its user's operands change.
#[repr(C)]
pub struct Use {
    /// Null in a slot that is not set, such as a function's prefix data.
    pub value: Option<Value>,
    next: *const Use,
    _previous: usize,
    pub user: User,
}

impl Use {
    #[inline(always)]
    pub fn next<'a>(&self) -> Option<&'a Use> {
        // SAFETY: a value's uses are a list of live ones.
        unsafe { self.next.as_ref() }
    }

    #[inline(always)]
    pub fn will_visit_next(&self) {
        if !self.next.is_null() {
            hints::will_visit(self.next as usize);
        }
    }

    #[inline(always)]
    pub fn index(&self) -> usize {
        (std::ptr::from_ref(self) as usize - self.user.operands().as_ptr() as usize) / size_of::<Use>()
    }
}

impl Value {
    /// Integers and other plain constants keep no list, and give none.
    #[inline(always)]
    pub fn uses<'a>(self) -> impl Iterator<Item = &'a Use> {
        // SAFETY: as in `Use::next`.
        std::iter::successors(unsafe { self.fields().first_use.as_ref() }, |slot| slot.next())
    }

    /// Empty for a value that is no user.
    #[inline(always)]
    pub fn operands<'a>(self) -> &'a [Use] {
        let count = self.fields().operand_count();
        if count == 0 {
            return &[];
        }
        // SAFETY: this is how `llvm::User` finds its operands.
        unsafe {
            let first = match self.fields().has_hung_off_operands() {
                true => *self.raw().cast::<*const Use>().sub(1),
                false => self.raw().cast::<Use>().sub(count),
            };
            std::slice::from_raw_parts(first, count)
        }
    }

    #[inline(always)]
    pub fn operand<'a>(self, index: usize) -> Result<&'a Use> {
        #[cold]
        #[inline(never)]
        fn beyond(user: Value, index: usize) -> Error {
            let count = user.operands().len();
            misuse!(Out_of_range, "index {index} is out of range: {} has {count} operands", user.line())
        }
        self.operands().get(index).ok_or_else(|| beyond(self, index))
    }
}

/// A use as OCaml holds it: its user and index, since operands move when a phi or a switch grows. They share an
/// immediate where they fit, and are a pair otherwise.
#[doc(alias = "Llvm.lluse")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct UseHandle(pub &'static Use);

// SAFETY: a transparent reference.
unsafe impl Object for UseHandle {
    type Raw = LLVMUse;
}

impl FromOCaml for UseHandle {
    #[inline(always)]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        let handle = Handle::from_raw(input.raw());
        let (user, index) = match (input.constructor(), handle.index()) {
            (Constructor::Boxed(_), _) => (input.field(0), input.field(1).int() as usize),
            (_, Some(index)) => (input, index),
            (_, None) => {
                // SAFETY: only a user's stub makes such a use, by `to_val` of a live one.
                let slot = unsafe { (handle.address() as *const Use).as_ref() };
                return slot.map(Self).ok_or_else(|| misuse!(Wrong_kind, "expected a use, got null"));
            }
        };
        Value::from_ocaml(user, call)?.operand(index).map(Self)
    }
}

impl ToOCaml for UseHandle {
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        let (user, index) = (self.0.user, self.0.index());
        match Handle::from_raw(user.to_ocaml(call)?).with_index(index) {
            Some(both) => Ok(both.raw()),
            None => {
                hints::rarely();
                (user, index).to_ocaml(call)
            }
        }
    }
}
