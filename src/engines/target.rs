//! The registered back ends, and which triples and processors each one serves.

use super::Exception;
use crate::{
    lifetime::{
        context,
        table::{self, Class, Handle},
    },
    ocaml::*,
    sys::*,
};
use llvm_sys::target_machine::*;
use std::{
    ptr::{NonNull, null_mut},
    sync::Mutex,
};

/// Held while a target is registered, as LLVM's list of them has no lock.
pub static REGISTRATION: Mutex<()> = Mutex::new(());

/// It lives as long as the process.
#[ocaml_name("Llvm_target.Target.t")]
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Target(NonNull<LLVMTarget>);

// SAFETY: a transparent pointer.
unsafe impl Object for Target {
    type Raw = LLVMTarget;
}

impl ToOCaml for Target {
    const IMMEDIATE: bool = true;
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        Ok(table::expose(self.address(), Class::Resource, context::NONE).0.raw())
    }
}

impl FromOCaml for Target {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        let address = Handle::from_raw(input.raw()).address() as LLVMTargetRef;
        NonNull::new(address).map(Self).ok_or_else(|| misuse!(Wrong_kind, "expected a target, got null"))
    }
}

/// Targets that are registered under several names, or that differ only in a mode which the triple sets.
const INTERCHANGEABLE: [&[&[u8]]; 6] = [
    &[b"x86", b"x86-64"],
    &[b"aarch64", b"arm64"],
    &[b"aarch64_32", b"arm64_32"],
    &[b"arm", b"thumb"],
    &[b"armeb", b"thumbeb"],
    &[b"bpf", b"bpfel", b"bpfeb"],
];

/// LLVM reads a triple's parts by position, so it finds no Windows in `x86_64-w64-mingw32` until this has run.
pub fn normalised(triple: &Text) -> Text {
    if triple.is_empty() {
        return Text::default();
    }
    Text::up_to_nul(&Bytes::take(query!(LLVMNormalizeTargetTriple(*triple))))
}

impl Target {
    pub fn for_triple(triple: &Text, error: Exception) -> Result<Self> {
        let (mut target, mut message) = (null_mut(), null_mut());
        let _: bool = query!(LLVMGetTargetFromTriple(*triple, &raw mut target, &raw mut message));
        let message = Bytes::take(message);
        NonNull::new(target).map(Self).ok_or_else(|| {
            let cure = registration_cure().unwrap_or(match triple.is_empty() {
                true => "Target.default_triple () gives this computer's triple",
                false => {
                    "a triple has the form x86_64-unknown-linux-gnu, \
                          and Llvm_all_backends.initialize () registers every target"
                }
            });
            Error::exception(error, message.0).with_cure(Some(cure))
        })
    }

    pub fn name(self) -> Bytes {
        query!(LLVMGetTargetName(self))
    }

    fn can_stand_for(self, other: Self) -> bool {
        let (name, other_name) = (self.name(), other.name());
        self == other || INTERCHANGEABLE.iter().any(|names| names.contains(&&*name) && names.contains(&&*other_name))
    }

    /// Refuses what LLVM accepts here and crashes on later.
    /// Gives the triple's own target: one that only stands for it would write object files in the wrong mode.
    pub fn ensure_supports(self, triple: &Text, cpu: &Text, features: &Text, error: Exception) -> Result<Self> {
        let refuse = |what: String| Err(Error::exception(error, format!("the target {} {what}", self.name())));
        let own = Self::for_triple(triple, error)?;
        if !self.can_stand_for(own) {
            return refuse(format!("does not compile for the triple {triple}"));
        }
        let has_format: bool = query!(ext::has_object_format(*triple));
        if !has_format {
            return refuse(format!("cannot write the object files of {triple}"));
        }
        if !(matches!(&**cpu, b"" | b"generic") || query!(ext::has_cpu(self, *triple, *cpu))) {
            let cure = "Target.host_cpu_name () gives this computer's, and llc -mcpu=help lists them all";
            return refuse(format!("has no processor called \"{cpu}\"; {cure}"));
        }
        let is_unsigned = |feature: &&[u8]| !matches!(feature.trim_ascii_start(), [] | [b'+' | b'-', ..]);
        match features.split(|&byte| byte == b',').find(is_unsigned) {
            Some(feature) => refuse(format!("needs a + or a - before the feature {}", feature.escape_ascii())),
            None => Ok(own),
        }
    }
}

/// What to do if no target is registered yet.
#[cold]
pub fn registration_cure() -> Option<&'static str> {
    let first: Option<Target> = query!(LLVMGetFirstTarget());
    first.is_none().then_some(
        "first call Llvm_all_backends.initialize () from the library llvm.all_backends, \
         or Llvm_executionengine.initialize () for MCJIT",
    )
}

/// Registers this computer's back end, and tells whether LLVM has one.
pub fn register_native() -> bool {
    let _alone = lock(&REGISTRATION);
    query!(ext::initialize_host())
}
