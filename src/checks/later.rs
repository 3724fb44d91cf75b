//! Arguments that may be forward references, whose kind is checked when they are replaced.

use super::lenient::{Lenient, Storable};
use crate::{
    ir::{node_kinds::*, *},
    lifetime::{
        local_scopes::DiScope,
        temporaries::{self, Expectation},
    },
    ocaml::*,
    sys::*,
};
use std::marker::PhantomData;

/// A node of the kind `K`, or a temporary tuple, which from then on only a `K` may replace.
#[ocaml_name("_")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Later<K>(pub Metadata, PhantomData<K>);

// SAFETY: a transparent wrapper of another object.
unsafe impl<K: Copy> Object for Later<K> {
    type Raw = LLVMOpaqueMetadata;
}

impl<K: Kind<Base = Metadata>> FromOCaml for Later<K> {
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        let metadata = Metadata::from_ocaml(input, call)?;
        temporaries::expect(Expectation::of::<K>(), metadata)
            .or_else(|error| metadata.refuse_unless_lifted(|| error))?;
        Ok(Self(metadata, PhantomData))
    }
}

pub type FileOrNull = Nullable<Lenient<DiFile>>;
pub type ScopeOrNull = Nullable<Later<DiScope>>;
pub type TypeOrNull = Nullable<Later<DiType>>;
pub type DiNodes = Array<Later<DiNode>>;
