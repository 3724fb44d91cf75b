//! The switch that turns a context's checks of operand types off.

use crate::ir::*;

struct Switch {
    is_off: bool,
}

impl Default for Switch {
    fn default() -> Self {
        let setting = std::env::var("LLVM_OCAML_TYPE_CHECKS");
        Self { is_off: setting.is_ok_and(|setting| setting.trim().eq_ignore_ascii_case("off")) }
    }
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

/// `ensure!` for a rule that the context of the value or type given second lifts if its type checks are off.
macro_rules! ensure_liftable {
    ($condition:expr, $culprit:expr, $cause:ident, $($message:tt)+) => {
        if !$condition && $culprit.context().checks_types() {
            return Err(misuse!($cause, $($message)+).liftable());
        }
    };
}

/// `ensure_liftable!` for a rule on operand types. A `cure` is worked out only if the call is refused.
macro_rules! ensure_types {
    ($condition:expr, $culprit:expr, cure = $cure:expr, $($message:tt)+) => {
        if !$condition && $culprit.context().checks_types() {
            return Err(misuse!(Operand_type, $($message)+).with_cure($cure).liftable());
        }
    };
    ($condition:expr, $culprit:expr, $($message:tt)+) => {
        ensure_liftable!($condition, $culprit, Operand_type, $($message)+)
    };
}
