//! Types, and what checks ask of them.

use super::layout::{SequenceFields, TypeFields, fields};
use crate::{
    prelude::*,
    runtime::{handle::Handled, table::Class},
};

object! {
    #[doc(alias = "Llvm.lltype")]
    pub struct Type(LLVMType);
}

impl Handled for Type {
    const CLASS: Class = Class::Type;
    const NOUN: &str = "type";
    fn own_context(self) -> Option<Context> {
        Some(self.context())
    }
}

/// `llvm::Type::TypeID`.
#[doc(alias = "Llvm_inspect.Type_id.t")]
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(u8)]
#[allow(dead_code, reason = "read from LLVM's memory")]
pub enum TypeId {
    Half,
    BFloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
    Void,
    Label,
    Metadata,
    X86Amx,
    Token,
    Integer,
    Function,
    Pointer,
    Struct,
    Array,
    FixedVector,
    ScalableVector,
    TypedPointer,
    TargetExt,
}

impl Type {
    #[inline(always)]
    fn fields<'a>(self) -> &'a TypeFields {
        // SAFETY: a live type.
        unsafe { fields(self) }
    }

    #[inline(always)]
    pub fn id(self) -> TypeId {
        self.fields().id
    }

    #[inline(always)]
    pub fn context(self) -> Context {
        self.fields().context
    }

    /// An integer's width, a pointer's address space, or whether a function is variadic.
    #[inline(always)]
    fn data(self) -> u32 {
        let [low, middle, high] = self.fields().data;
        u32::from_le_bytes([low, middle, high, 0])
    }

    /// A struct's fields, an array's or vector's element, or a function's result and then its parameters.
    #[inline(always)]
    pub fn contained<'a>(self) -> &'a [Type] {
        let TypeFields { contained, contained_count, .. } = *self.fields();
        if contained_count == 0 {
            return &[];
        }
        // SAFETY: the array lives as long as the context.
        unsafe { std::slice::from_raw_parts(contained, contained_count as usize) }
    }

    #[inline(always)]
    pub fn is_void(self) -> bool {
        self.id() == TypeId::Void
    }

    #[inline(always)]
    pub fn is_integer(self) -> bool {
        self.id() == TypeId::Integer
    }

    #[inline(always)]
    pub fn is_float(self) -> bool {
        self.id() <= TypeId::PpcFp128
    }

    #[inline(always)]
    pub fn is_pointer(self) -> bool {
        self.id() == TypeId::Pointer
    }

    #[inline(always)]
    pub fn is_vector(self) -> bool {
        matches!(self.id(), TypeId::FixedVector | TypeId::ScalableVector)
    }

    #[inline(always)]
    pub fn is_aggregate(self) -> bool {
        matches!(self.id(), TypeId::Struct | TypeId::Array)
    }

    /// Runs a call in which LLVM works out this type's alignment, by recursion through its members.
    #[inline(always)]
    pub fn laying_out<T>(self, call: impl FnOnce() -> T) -> T {
        if self.is_aggregate() { with_room(call) } else { call() }
    }

    #[inline(always)]
    pub fn is_sized(self) -> bool {
        self.is_integer() || self.is_pointer() || self.is_float() || with_room(|| query!(LLVMTypeIsSized(self)))
    }

    /// A vector's element, or any other type itself.
    #[inline(always)]
    pub fn scalar(self) -> Type {
        if self.is_vector() { self.contained()[0] } else { self }
    }

    #[inline(always)]
    pub fn integer_width(self) -> Option<u32> {
        self.is_integer().then(|| self.data())
    }

    #[inline(always)]
    pub fn address_space(self) -> Option<u32> {
        self.is_pointer().then(|| self.data())
    }

    /// A vector's number of elements, and whether that is scaled at run time.
    #[inline(always)]
    pub fn lanes(self) -> Option<(u32, bool)> {
        // SAFETY: a vector type.
        let length = || unsafe { fields::<SequenceFields<u32>>(self) }.length;
        self.is_vector().then(|| (length(), self.id() == TypeId::ScalableVector))
    }

    #[inline(always)]
    pub fn array_length(self) -> Option<u64> {
        // SAFETY: an array type.
        (self.id() == TypeId::Array).then(|| unsafe { fields::<SequenceFields<u64>>(self) }.length)
    }
}

impl FunctionType {
    #[inline(always)]
    pub fn result(self) -> Type {
        self.contained()[0]
    }

    #[inline(always)]
    pub fn parameters<'a>(self) -> &'a [Type] {
        &self.contained()[1..]
    }

    #[inline(always)]
    pub fn is_variadic(self) -> bool {
        self.data() != 0
    }
}
