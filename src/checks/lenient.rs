//! Argument types whose kind is required only while the context's type checks are on.

use crate::{ir::*, lifetime::temporaries, ocaml::*, sys::*};

/// What LLVM can store in place of another kind of the same base, and only its verifier minds.
pub trait Storable: Describe + Object + FromOCaml {
    /// The context that decides, or `None` if LLVM cannot store this one.
    fn deciding_context(self) -> Option<Context>;

    /// Gives `refusal`, unless the type checks are off.
    #[cold]
    fn refuse_unless_lifted(self, refusal: impl FnOnce() -> Error) -> Result<()> {
        match self.deciding_context() {
            Some(context) if context.checks_types() => Err(refusal().liftable()),
            Some(_) => Ok(()),
            None => Err(refusal()),
        }
    }
}

impl Storable for Type {
    fn deciding_context(self) -> Option<Context> {
        Some(self.context())
    }
}

impl Storable for Metadata {
    fn deciding_context(self) -> Option<Context> {
        (self.class().is_some() && !self.is_temporary()).then(|| temporaries::context_of(self))
    }
}

/// Of the kind `K`, or of any kind if the type checks are off.
#[ocaml_name("_")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lenient<K: Kind<Base: Storable>>(pub K::Base);

impl<K: Kind<Base: Storable>> Lenient<K> {
    #[inline(always)]
    pub fn of(base: K::Base) -> Result<Self> {
        if K::cast(base).is_none() {
            base.refuse_unless_lifted(|| K::refusal(base))?;
        }
        Ok(Self(base))
    }
}

// SAFETY: a transparent wrapper of another object.
unsafe impl<K: Kind<Base: Storable> + Copy> Object for Lenient<K> {
    type Raw = <K::Base as Object>::Raw;
}

impl<K: Kind<Base: Storable>> FromOCaml for Lenient<K> {
    #[inline(always)]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        Self::of(FromOCaml::from_ocaml(input, call)?)
    }
}
