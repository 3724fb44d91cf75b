//! The kinds of value and type that many stubs ask for. A kind that only one topic needs is declared in that topic's
//! file.

use crate::{
    ir::*,
    ocaml::*,
    sys::{hints::rarely, *},
};

/// What an error shows of an object that was not the one expected.
pub trait Describe: Copy {
    fn describe(self) -> String;
}

/// An argument type that narrows its base, to which it dereferences.
pub trait Kind: Sized {
    type Base: Describe;
    const NOUN: &str;

    fn cast(base: Self::Base) -> Option<Self>;

    /// What a program that gave `base` for this kind most likely meant to do.
    fn cure(_base: Self::Base) -> Option<&'static str> {
        None
    }

    #[cold]
    #[inline(never)]
    fn refusal(base: Self::Base) -> Error {
        wrong_kind(Self::NOUN, base).with_cure(Self::cure(base))
    }

    #[inline(always)]
    fn of(base: Self::Base) -> Result<Self> {
        let Some(narrowed) = Self::cast(base) else {
            rarely();
            return Err(Self::refusal(base));
        };
        Ok(narrowed)
    }
}

#[cold]
#[inline(never)]
pub fn wrong_kind(expected: &str, got: impl Describe) -> Error {
    misuse!(Wrong_kind, "expected {expected}, got {}", got.describe())
}

kinds! { Value:
    Constant = ("a constant", Value::is_constant, |v| {
        let is_computed = matches!(v.id(), ValueId::Instruction | ValueId::Argument);
        is_computed.then_some("it is known only at run time, so it needs an instruction, such as build_store")
    }),
    Wrappable = ("metadata, a constant, a parameter or an instruction", |v| {
        !matches!(v.id(), ValueId::BasicBlock | ValueId::InlineAsm)
    }),
    Global = ("a global", Value::is_global),
    GlobalVariable = ("a global variable", |v| v.id() == ValueId::GlobalVariable),
    Function = ("a function", |v| v.id() == ValueId::Function),
    Argument = ("a parameter", |v| v.id() == ValueId::Argument),
    Instruction = ("an instruction", |v| v.id() == ValueId::Instruction),
    Phi = ("a phi", |v| v.op() == Some(Op::PHI)),
    User = ("an instruction or a constant", |v| v.id() == ValueId::Instruction || v.is_constant()),
}

/// A block has one handle, whether OCaml sees it as a block or as a value.
#[ocaml_name("Llvm.llbasicblock")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Block(Value);

narrows!(Block, Value, LLVMBasicBlock, "a block", |v| v.id() == ValueId::BasicBlock);

kinds! { Type:
    FunctionType = ("a function type", |t| t.id() == TypeId::Function, |t| Some(match t.is_pointer() {
        true => "type_of a function is ptr, and global_value_type gives its function type",
        false => "make one with function_type, from the result's type and the parameters'",
    })),
    StructType = ("a struct type", |t| t.id() == TypeId::Struct),
    IntegerType = ("an integer type", Type::is_integer),
}
