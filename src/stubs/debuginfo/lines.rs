//! Places in source code.

use crate::{ocaml::*, sys::ffi::Pass};

/// It wraps to 32 bits as in C, since programs pass -1 for an unknown place, as `Lexing.dummy_pos` has it.
#[ocaml_name("int")]
#[derive(Clone, Copy)]
pub struct LineOrColumn(u32);

impl FromOCaml for LineOrColumn {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(input.int() as u32))
    }
}

impl Pass<u32> for LineOrColumn {
    fn pass(&self) -> u32 {
        self.0
    }
}
