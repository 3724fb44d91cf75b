//! Conversions of plain data between OCaml and Rust.

use super::{
    call::Call,
    error::{Error, Result},
    root::Root,
};
use ocaml_interop::{OCaml, OCamlFloat, OCamlInt64, OCamlRuntime, RawOCaml, internal};
use smallvec::SmallVec;
use std::ops::Deref;

/// An argument as OCaml passed it. Its generated external gives it the type that its reader expects, and no
/// reader allocates on OCaml's heap, so it does not move.
#[derive(Clone, Copy)]
pub struct Input(RawOCaml);

pub enum Constructor {
    Constant(isize),
    Boxed(u8),
}

impl Input {
    /// # Safety
    /// `raw` is a live OCaml value, and will be read at its own type.
    #[inline(always)]
    pub unsafe fn new(raw: RawOCaml) -> Self {
        Self(raw)
    }

    #[inline(always)]
    pub fn raw(self) -> RawOCaml {
        self.0
    }

    #[inline(always)]
    fn view<T>(self) -> OCaml<'static, T> {
        // SAFETY: the promise made to `new`.
        unsafe { OCaml::new(runtime(), self.0) }
    }

    #[inline(always)]
    pub fn int(self) -> i64 {
        internal::int_val(self.0) as i64
    }

    #[inline(always)]
    pub fn constructor(self) -> Constructor {
        match self.view::<()>() {
            value if value.is_long() => Constructor::Constant(self.int() as isize),
            value => Constructor::Boxed(value.tag_value()),
        }
    }

    #[inline(always)]
    pub fn field(self, index: usize) -> Self {
        // SAFETY: the reader knows the block's shape from its type.
        Self(unsafe { *ocaml_sys::field(self.0, index) })
    }

    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        // SAFETY: a string is a block whose last byte counts the padding before it. `caml_string_length` reads
        // the same, at the cost of a call for every name.
        unsafe {
            let (start, last) = (self.0 as *const u8, self.view::<()>().size() * size_of::<RawOCaml>() - 1);
            std::slice::from_raw_parts(start, last - usize::from(*start.add(last)))
        }
    }
}

#[inline(always)]
fn runtime() -> &'static mut OCamlRuntime {
    // SAFETY: conversions run with the runtime lock held, and the token has no state.
    unsafe { internal::recover_runtime_handle_mut() }
}

pub(super) fn allocate<T>(value: impl ocaml_interop::ToOCaml<T>) -> Result<RawOCaml> {
    // SAFETY: the callers store or return the value before they allocate again.
    Ok(unsafe { value.to_ocaml(runtime()).raw() })
}

pub trait FromOCaml: Sized {
    /// Reads and checks an argument.
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self>;
}

pub trait ToOCaml: Sized {
    /// Whether `to_ocaml` never allocates, so that a block being filled needs no root.
    const IMMEDIATE: bool = false;
    /// Whether it never allocates in a quick call.
    const QUICK: bool = Self::IMMEDIATE;
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml>;
}

/// A labelled argument, named after the parameter.
#[doc(alias = "_")]
pub type Labelled<T> = T;

/// An optional argument, named after the parameter.
#[doc(alias = "option")]
pub type Optional<T> = Option<T>;

/// The result of a stub that is worth the cheapest kind of call. The stub must be a short query that changes
/// nothing and calls no OCaml, as it runs first without the runtime's knowledge, and again if it has to raise.
#[doc(alias = "_")]
pub type Quick<T> = T;

impl<T: ToOCaml> ToOCaml for Result<T> {
    const QUICK: bool = T::QUICK;
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        self?.to_ocaml(call)
    }
}

impl FromOCaml for () {
    fn from_ocaml(_: Input, _: &mut Call) -> Result<()> {
        Ok(())
    }
}

impl ToOCaml for () {
    const IMMEDIATE: bool = true;
    #[inline(always)]
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        Ok(internal::UNIT)
    }
}

impl FromOCaml for bool {
    #[inline(always)]
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(input.int() != 0)
    }
}

impl ToOCaml for bool {
    const IMMEDIATE: bool = true;
    #[inline(always)]
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        Ok(internal::make_ocaml_bool(self))
    }
}

/// Every Rust integer is an OCaml `int`, refused where the other side cannot hold it.
macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl FromOCaml for $integer {
            #[inline(always)]
            fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
                #[cold]
                #[inline(never)]
                fn refuse(number: i64) -> Error {
                    misuse!(Out_of_range, "{number} is out of the range {} to {}", <$integer>::MIN, <$integer>::MAX)
                }
                Self::try_from(input.int()).map_err(|_| refuse(input.int()))
            }
        }

        impl ToOCaml for $integer {
            const IMMEDIATE: bool = true;
            #[inline(always)]
            fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
                #[cold]
                #[inline(never)]
                fn refuse(number: $integer) -> Error {
                    misuse!(Out_of_range, "the result, {number}, does not fit an OCaml int")
                }
                match isize::try_from(self) {
                    Ok(n @ ocaml_sys::MIN_FIXNUM..=ocaml_sys::MAX_FIXNUM) => Ok(internal::make_ocaml_int(n)),
                    _ => Err(refuse(self)),
                }
            }
        }
    )+};
}

integers!(u8, u16, u32, u64, usize, i32, i64);

#[doc(alias = "int64")]
#[derive(Clone, Copy)]
pub struct Int64(pub i64);

impl FromOCaml for Int64 {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(input.view::<OCamlInt64>().to_rust()))
    }
}

impl ToOCaml for Int64 {
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        allocate::<OCamlInt64>(self.0)
    }
}

#[doc(alias = "nativeint")]
#[derive(Clone, Copy)]
pub struct Address(pub *mut std::ffi::c_void);

impl FromOCaml for Address {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(input.field(1).raw() as *mut _))
    }
}

impl ToOCaml for Address {
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        // SAFETY: the runtime lock is held.
        Ok(unsafe { ocaml_sys::caml_copy_nativeint(self.0 as isize) })
    }
}

impl FromOCaml for f64 {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(f64::from_bits(input.field(0).raw() as u64))
    }
}

impl ToOCaml for f64 {
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        allocate::<OCamlFloat>(self)
    }
}

/// A block under construction, whose fields may allocate.
struct Filling(Root);

impl Filling {
    fn new(size: usize, tag: u8) -> Self {
        // SAFETY: `caml_alloc` initialises the fields, and gives the shared atom for size 0.
        Self(Root::new(unsafe { ocaml_sys::caml_alloc(size, tag) }))
    }

    fn set(&self, index: usize, field: RawOCaml) {
        // SAFETY: the callers stay within the size that they asked for.
        unsafe { ocaml_sys::caml_modify(ocaml_sys::field(self.0.get(), index), field) }
    }
}

#[inline(always)]
fn block_of_immediates<const N: usize>(tag: u8, fields: [RawOCaml; N]) -> RawOCaml {
    // SAFETY: a small block is filled before the next allocation.
    unsafe {
        let block = ocaml_sys::caml_alloc_small(N, tag);
        ocaml_sys::field(block, 0).cast::<[RawOCaml; N]>().write(fields);
        block
    }
}

/// The fields of a tuple or a constructor.
pub trait Fields {
    fn into_block(self, tag: u8, call: &mut Call) -> Result<RawOCaml>;
}

macro_rules! tuples {
    ($(($($index:tt $field:ident),+))+) => {$(
        impl<$($field: ToOCaml),+> Fields for ($($field,)+) {
            #[inline(always)]
            fn into_block(self, tag: u8, call: &mut Call) -> Result<RawOCaml> {
                if $($field::IMMEDIATE)&&+ {
                    return Ok(block_of_immediates(tag, [$(self.$index.to_ocaml(call)?),+]));
                }
                let block = Filling::new([$($index),+].len(), tag);
                $(block.set($index, self.$index.to_ocaml(call)?);)+
                Ok(block.0.get())
            }
        }

        impl<$($field: ToOCaml),+> ToOCaml for ($($field,)+) {
            #[inline(always)]
            fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
                self.into_block(0, call)
            }
        }

        impl<$($field: FromOCaml),+> FromOCaml for ($($field,)+) {
            #[inline(always)]
            fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
                Ok(($($field::from_ocaml(input.field($index), call)?,)+))
            }
        }
    )+};
}

tuples!((0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) (0 A, 1 B, 2 C, 3 D, 4 E) (0 A, 1 B, 2 C, 3 D, 4 E, 5 F));

impl<T: FromOCaml> FromOCaml for Option<T> {
    #[inline]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        (input.raw() != ocaml_sys::NONE).then(|| T::from_ocaml(input.field(0), call)).transpose()
    }
}

impl<T: ToOCaml> ToOCaml for Option<T> {
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        unsafe extern "C" {
            fn caml_alloc_some(value: RawOCaml) -> RawOCaml;
        }
        let Some(some) = self else { return Ok(ocaml_sys::NONE) };
        let value = some.to_ocaml(call)?;
        // SAFETY: the runtime lock is held, and this roots its argument.
        Ok(unsafe { caml_alloc_some(value) })
    }
}

/// An OCaml array, of anything but floats. It is passed to C as a pointer, and `count()` as its length.
#[doc(alias = "array")]
pub struct Array<T>(SmallVec<[T; 6]>);

#[doc(alias = "list")]
pub struct List<T>(pub Vec<T>);

impl<T> Array<T> {
    #[inline]
    pub fn count(&self) -> u32 {
        self.len().try_into().expect("reading an array checks its length")
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

/// LLVM counts a value's operands in 27 bits.
const LONGEST_ARRAY: usize = (1 << 27) - 8;

impl<T: FromOCaml> FromOCaml for Array<T> {
    #[inline(always)]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        // SAFETY: an array is a block.
        let length = unsafe { input.view::<()>().size() };
        ensure!(length <= LONGEST_ARRAY, Out_of_range, "an array of {length} is past the limit of {LONGEST_ARRAY}");
        let mut items = SmallVec::new();
        for index in 0..length {
            items.push(T::from_ocaml(input.field(index), call)?);
        }
        Ok(Self(items))
    }
}

impl<T: ToOCaml> ToOCaml for Array<T> {
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        let block = Filling::new(self.len(), 0);
        for (index, item) in self.0.into_iter().enumerate() {
            block.set(index, item.to_ocaml(call)?);
        }
        Ok(block.0.get())
    }
}

impl<T: FromOCaml> FromOCaml for List<T> {
    #[inline]
    fn from_ocaml(mut input: Input, call: &mut Call) -> Result<Self> {
        let mut items = vec![];
        while input.raw() != ocaml_sys::EMPTY_LIST {
            items.push(T::from_ocaml(input.field(0), call)?);
            input = input.field(1);
        }
        Ok(Self(items))
    }
}

impl<T: ToOCaml> ToOCaml for List<T> {
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        self.0.into_iter().try_rfold(ocaml_sys::EMPTY_LIST, |tail, head| (head, Root::new(tail)).to_ocaml(call))
    }
}
