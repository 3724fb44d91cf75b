//! The switch that turns a context's checks of operand types off.

use crate::ir::*;

#[derive(Default)]
struct Switch {
    is_off: bool,
}

impl Context {
    #[cold]
    pub fn checks_types(self) -> bool {
        !self.part(|switch: &mut Switch| switch.is_off)
    }

    pub fn set_type_checks(self, enabled: bool) {
        self.part(|switch: &mut Switch| switch.is_off = !enabled)
    }
}

/// `ensure!` for a rule on operand types, which the context of the value or type given second can turn off.
macro_rules! ensure_types {
    ($condition:expr, $culprit:expr, $($message:tt)+) => {
        ensure!($condition || !$culprit.context().checks_types(), Operand_type, $($message)+)
    };
}
