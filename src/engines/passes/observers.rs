//! Callbacks before and after each pass.

use crate::{ir::*, ocaml::*};

/// What a pass runs on.
#[ocaml_name("Llvm_passbuilder.PassUnit.t")]
pub enum PassUnit {
    Module(Module),
    Function(Function),
    Loop(Block),
    Component(List<Function>),
    Deleted,
}

/// With the pass's name.
pub type Before = Closure<(Bytes, PassUnit), ()>;
/// Also with whether it changed the IR, and its seconds.
pub type After = Closure<(Bytes, PassUnit, bool, f64), ()>;

#[derive(Clone, Default)]
pub struct Observers {
    pub before: Vec<Before>,
    pub after: Vec<After>,
}

impl Observers {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// `ending` is what only a pass that is over has.
    pub fn tell(&self, name: &Bytes, unit: impl Fn() -> PassUnit, ending: Option<(bool, f64)>) -> Result<()> {
        match ending {
            None => self.before.iter().try_for_each(|before| before.call((name.clone(), unit()))),
            Some((changed, seconds)) => {
                self.after.iter().try_for_each(|after| after.call((name.clone(), unit(), changed, seconds)))
            }
        }
    }
}
