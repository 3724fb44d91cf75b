//! The exception models, and which back ends support each. A back end crashes if it is given one that it lacks.

use super::{
    Exception,
    machine::{Machine, is_arm32},
};
use crate::{
    ocaml::*,
    sys::{cxx::exception_model, *},
};
use llvm_sys::target_machine::LLVMGetTargetMachineTriple;

#[ocaml_name("Llvm_target.ExceptionModel.t")]
#[allow(clippy::upper_case_acronyms, reason = "OCaml's names")]
#[derive(Clone, Copy, Debug)]
pub enum ExceptionModel {
    Dwarf,
    SjLj,
    ARM,
    WinEH,
    Wasm,
}

impl ExceptionModel {
    pub fn number(self) -> u8 {
        match self {
            Self::Dwarf => exception_model::DwarfCFI,
            Self::SjLj => exception_model::SjLj,
            Self::ARM => exception_model::ARM,
            Self::WinEH => exception_model::WinEH,
            Self::Wasm => exception_model::Wasm,
        }
    }

    /// Whether it can take the place of a triple's own model.
    fn is_alternative(self, target: &[u8], triple: &str) -> bool {
        let is_arm = is_arm32(target);
        let is_windows = triple.contains("-windows") || triple.contains("-uefi");
        let has_choice = (is_arm || target.starts_with(b"x86")) && (!is_windows || triple.ends_with("-gnu"));
        match self {
            Self::Dwarf | Self::SjLj => has_choice,
            Self::ARM => is_arm && !is_windows && !triple.contains("-apple") && !triple.contains("macho"),
            Self::WinEH => false,
            Self::Wasm => target.starts_with(b"wasm"),
        }
    }

    pub fn ensure_supported(self, machine: &Machine, error: Exception) -> Result<()> {
        let triple = Bytes::take(query!(LLVMGetTargetMachineTriple(machine.raw))).to_string();
        let present: u8 = query!(ext::exception_model(machine.raw));
        if present == self.number() || self.is_alternative(&machine.target().name(), &triple) {
            return Ok(());
        }
        Err(Error::exception(error, format!("the triple {triple} has no exception model {self:?}")))
    }
}
