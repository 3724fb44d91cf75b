//! OCaml values that Rust keeps across a collection.

use super::{
    call::Call,
    convert::{FromOCaml, Input, ToOCaml},
    error::{Error, Failure, Result},
};
use crate::sys::stack::on_callers_stack;
use ocaml_interop::RawOCaml;
use std::{cell::UnsafeCell, marker::PhantomData, sync::Arc};

/// Any OCaml value. Make, read and drop it with the runtime lock held, and never in a finalizer.
///
/// `ocaml_interop::BoxRoot` would do, but on OCaml 4 it stops working if the threads library is loaded after
/// the first root is made, as can happen in the toplevel.
#[ocaml_name("Stdlib.Obj.t")]
pub struct Root(Box<UnsafeCell<RawOCaml>>);

// SAFETY: only the collector writes the cell, and it excludes every holder of the runtime lock.
unsafe impl Sync for Root {}

impl Root {
    pub(super) fn new(value: RawOCaml) -> Self {
        let cell = Box::new(UnsafeCell::new(value));
        // SAFETY: the cell holds a value, and keeps its address until `drop` removes it.
        unsafe { ocaml_sys::caml_register_generational_global_root(cell.get()) };
        Self(cell)
    }

    /// The value, good until the next OCaml allocation.
    pub fn get(&self) -> RawOCaml {
        // SAFETY: the collector is not running.
        unsafe { *self.0.get() }
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        // SAFETY: `new` registered it.
        unsafe { ocaml_sys::caml_remove_generational_global_root(self.0.get()) }
    }
}

impl FromOCaml for Root {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self::new(input.raw()))
    }
}

impl ToOCaml for Root {
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        Ok(self.get())
    }
}

/// An OCaml function from `A` to `R`. Its clones share one root.
pub struct Closure<A, R>(Arc<Root>, PhantomData<fn(A) -> R>);

impl<A, R> Clone for Closure<A, R> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<A: ToOCaml, R: FromOCaml> Closure<A, R> {
    /// Calls it, with the runtime lock held. What it raises comes back as an error that raises it again.
    pub fn call(&self, argument: A) -> Result<R> {
        let argument = argument.to_ocaml(&mut Call::default())?;
        // SAFETY: the external's type makes the root a function from `A` to `R`.
        unsafe {
            let result = on_callers_stack(|| ocaml_sys::caml_callback_exn(self.0.get(), argument));
            if ocaml_sys::is_exception_result(result) {
                return Err(Error(Box::new(Failure::Raised(Root::new(ocaml_sys::extract_exception(result))))));
            }
            R::from_ocaml(Input::new(result), &mut Call::default())
        }
    }
}

impl<A, R> FromOCaml for Closure<A, R> {
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        Ok(Self(Arc::new(Root::from_ocaml(input, call)?), PhantomData))
    }
}

impl<A, R> ToOCaml for Closure<A, R> {
    fn to_ocaml(self, _: &mut Call) -> Result<RawOCaml> {
        Ok(self.0.get())
    }
}
