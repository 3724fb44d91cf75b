//! Checks alignments, which are given in bytes.

use super::lenient::Storable;
use crate::{ir::*, ocaml::*, sys::cxx};

pub const MOST_ALIGNMENT: u64 = cxx::limit::ALIGNMENT;

pub fn valid_alignment(bytes: u64, aligned: Value) -> Result<()> {
    let refusal = || misuse!(Out_of_range, "expected a power of two up to 2^32, got {bytes}");
    match bytes {
        1..=MOST_ALIGNMENT if bytes.is_power_of_two() => Ok(()),
        1..=MOST_ALIGNMENT => aligned.ty().refuse_unless_lifted(refusal),
        _ => Err(refusal()),
    }
}
