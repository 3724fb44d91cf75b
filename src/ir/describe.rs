//! How a message shows a value, a type or metadata.

use crate::{ir::*, ocaml::*, sys::*};
use std::fmt;

/// What LLVM's printer is given.
#[derive(Clone, Copy)]
pub enum Printed {
    Value(Value),
    /// A value as an operand.
    Operand(Value),
    Record(DbgRecord),
    Module(Module),
}

impl Printed {
    /// A call of an intrinsic whose arguments are unfinished or wrong, in a way that would crash the printer.
    pub fn unprintable_call(self) -> Option<Value> {
        match self {
            Self::Value(value) => query!(ext::unprintable_call(None::<Module>, value)),
            Self::Module(module) => query!(ext::unprintable_call(module, None::<Value>)),
            Self::Operand(_) | Self::Record(_) => None,
        }
    }

    fn has_endless_location(self) -> bool {
        match self {
            Self::Value(value) => query!(ext::value_has_endless_location(value, false)),
            Self::Operand(value) => query!(ext::value_has_endless_location(value, true)),
            Self::Record(record) => query!(ext::record_has_endless_location(record)),
            Self::Module(module) => query!(ext::module_has_endless_location(module)),
        }
    }

    /// Runs `print`, which hands this to LLVM's printer. Meanwhile such calls pass for ordinary ones. A text
    /// that would never end is refused.
    pub fn with<T>(self, print: impl FnOnce() -> T) -> T {
        if self.has_endless_location() {
            call::abandon(|| misuse!(Out_of_range, "it has a location that is inlined at itself, or a million deep"));
        }
        let disguise = |call: Value| -> (Value, u32) { (call, query!(ext::disguise_callee(call))) };
        let disguised: Vec<_> = std::iter::from_fn(|| self.unprintable_call().map(disguise)).collect();
        let text = on_large_stack(print);
        disguised.into_iter().for_each(|(call, id)| query!(ext::reveal_callee(call, id)));
        text
    }
}

/// Keeps no numbering, so it is safe wherever the context's state is in use.
pub fn print_afresh(value: Value) -> Bytes {
    Printed::Value(value).with(|| query!(ext::print_value(value)))
}

pub fn print_operand(value: Value, with_type: bool) -> Bytes {
    Printed::Operand(value).with(|| query!(ext::print_operand(value, with_type)))
}

fn shown(is_brief: bool, print: impl FnOnce() -> Bytes) -> String {
    if is_brief { on_large_stack(print).to_string() } else { "(too large to show)".into() }
}

impl Value {
    /// An instruction's whole line, a global's name, or any other value as an operand.
    #[cold]
    pub fn line(self) -> String {
        shown(query!(ext::value_is_brief(self)), || match self.op() {
            Some(_) => print_afresh(self),
            None => print_operand(self, !self.is_global()),
        })
    }
}

/// As an operand, with its type: `i32 %x`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let as_operand = || shown(query!(ext::value_is_brief(*self)), || print_operand(*self, true));
        if self.ty().is_void() { self.line() } else { as_operand() }.fmt(f)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        shown(query!(ext::type_is_brief(*self)), || query!(LLVMPrintTypeToString(*self))).fmt(f)
    }
}

impl fmt::Display for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        shown(query!(ext::metadata_is_brief(*self)), || query!(ext::print_metadata(*self))).fmt(f)
    }
}

impl Describe for Value {
    fn describe(self) -> String {
        let noun = match self.id() {
            ValueId::Function => "a function",
            ValueId::GlobalVariable => "a global variable",
            ValueId::GlobalAlias => "an alias",
            ValueId::GlobalIFunc => "an ifunc",
            ValueId::Argument => "a parameter",
            ValueId::BasicBlock => "a block",
            ValueId::MetadataAsValue => "metadata",
            ValueId::InlineAsm => "inline assembly",
            ValueId::Instruction => "an instruction",
            _ => "a constant",
        };
        format!("{noun}: {}", self.line())
    }
}

impl Describe for Type {
    fn describe(self) -> String {
        self.to_string()
    }
}

impl Describe for Metadata {
    fn describe(self) -> String {
        self.to_string()
    }
}
