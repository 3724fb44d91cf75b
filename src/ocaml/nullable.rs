//! Handles that may be null. The official interface has a null value for each type of handle, represented as OCaml's 0.

use super::{convert::immediate, *};
use crate::sys::ffi::{Object, Pass, Receive};

/// An object or the null handle, which have one OCaml type.
#[ocaml_name("_")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Nullable<T>(pub Option<T>);

impl<T: FromOCaml> FromOCaml for Nullable<T> {
    #[inline(always)]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        Ok(Self(if input.raw() == immediate(0) { None } else { Some(T::from_ocaml(input, call)?) }))
    }
}

impl<T: ToOCaml> ToOCaml for Nullable<T> {
    const IMMEDIATE: bool = T::IMMEDIATE;
    #[inline(always)]
    fn to_ocaml(self, call: &mut Call) -> Result<RawOCaml> {
        // `map_or` would be left as a call.
        match self.0 {
            Some(object) => object.to_ocaml(call),
            None => Ok(immediate(0)),
        }
    }
}

impl<T: Object> Pass<*mut T::Raw> for Nullable<T> {
    fn pass(&self) -> *mut T::Raw {
        self.0.pass()
    }
}

impl<R, T: Object<Raw = R>> Receive<Nullable<T>> for *mut R {
    #[inline(always)]
    fn receive(self) -> Nullable<T> {
        Nullable(self.receive())
    }
}

impl<T: Object> Pass<*mut *mut T::Raw> for Array<Nullable<T>> {
    fn pass(&self) -> *mut *mut T::Raw {
        self.as_ptr().cast_mut().cast()
    }
}
