//! Calls from OCaml into compiled code, and from there into OCaml closures. Every value is passed as a 64-bit word.

use super::jit::Jit;
use crate::{
    ocaml::{call::panicked, convert::UnboxedInt64, runtime_lock, *},
    sys::*,
};
use smallvec::SmallVec;
use std::{
    cell::Cell,
    ffi::c_void,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr::null_mut,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

pub type Callback = Closure<Array<Int64>, Int64>;

/// An address that the JIT, or code that it compiled, gave out. Nothing can check it.
#[ocaml_name("int64")]
pub struct TrustedAddress(pub i64);

/// Still OCaml's list, since moving a filled buffer from here to the call would cost a fifth of that call.
#[ocaml_name("int64 list")]
pub struct CallWords(Input);

/// The start of a bigarray's elements.
#[ocaml_name("Stdlib.Obj.t")]
pub struct BigarrayData(pub i64);

impl FromOCaml for TrustedAddress {
    #[inline(always)]
    fn from_ocaml(input: Input, call: &mut Call) -> Result<Self> {
        Ok(Self(Int64::from_ocaml(input, call)?.0))
    }
}

impl FromOCaml for CallWords {
    #[inline(always)]
    fn from_ocaml(list: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(list))
    }
}

impl FromOCaml for BigarrayData {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        // After the custom block's operations comes a `caml_ba_array`, which starts with that pointer.
        Ok(Self(input.field(1).raw() as i64))
    }
}

/// A call into compiled code that is under way.
struct Entry {
    entrance: *mut c_void,
    releases_lock: bool,
    failure: Option<Error>,
}

thread_local! {
    /// Null unless this thread is running compiled code.
    static INNERMOST: Cell<*mut Entry> = const { Cell::new(null_mut()) };
}

/// Whether a closure was called where OCaml cannot run.
static STRAY_CALL: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn call(
    trampoline: TrustedAddress,
    function: TrustedAddress,
    arguments: CallWords,
    release_lock: bool,
) -> Result<UnboxedInt64> {
    // Nothing has allocated yet, so the list is where it was.
    let (mut words, mut list) = (SmallVec::<[i64; 8]>::new(), arguments.0);
    while list.raw() != ocaml_sys::EMPTY_LIST {
        words.push(Int64::from_ocaml(list.field(0), &mut Call::default())?.0);
        list = list.field(1);
    }
    let mut record = Entry { entrance: null_mut(), releases_lock: release_lock, failure: None };
    let entry = &raw mut record;
    // SAFETY: the trampoline was made for this function and these words, and touches no OCaml value.
    let result = unsafe {
        if release_lock {
            runtime_lock::release();
        }
        let outer = INNERMOST.replace(entry);
        let result = ext::orc_enter(trampoline.0, function.0, words.as_ptr(), &raw mut (*entry).entrance);
        INNERMOST.set(outer);
        if release_lock {
            runtime_lock::acquire();
        }
        result
    };
    if let Some(failure) = record.failure {
        return Err(failure);
    }
    let strayed = STRAY_CALL.load(Relaxed) && STRAY_CALL.swap(false, Relaxed);
    ensure!(!strayed, Bad_state, "compiled code called a closure from a thread that was not in a call from OCaml");
    Ok(UnboxedInt64(result))
}

/// Runs OCaml code with a chain of frame pointers that leaves out the compiled code below it.
fn skipping_compiled_frames<T, Body: Fn() -> Result<T>>(entry: &Entry, body: Body) -> Result<T> {
    extern "C" fn run<T, Body: Fn() -> Result<T>>(task: *mut c_void) {
        // SAFETY: the pair below.
        let (body, outcome) = unsafe { &mut *task.cast::<(Body, Option<Result<T>>)>() };
        *outcome = Some(catch_unwind(AssertUnwindSafe(&*body)).unwrap_or_else(|panic| Err(panicked(panic))));
    }
    let mut task = (body, None::<Result<T>>);
    // SAFETY: the entry's call is under way, and `run` never unwinds.
    unsafe { ext::orc_skip_frames(entry.entrance, run::<T, Body>, (&raw mut task).cast()) };
    task.1.expect("it ran")
}

/// What compiled code calls to run a closure. If that raises, it leaves by a jump to the call from OCaml.
unsafe extern "C" fn call_closure(closure: &Callback, words: *const i64, count: usize) -> i64 {
    // SAFETY: an entry that is innermost belongs to a call further down this thread's stack.
    let Some(entry) = (unsafe { INNERMOST.replace(null_mut()).as_mut() }) else {
        STRAY_CALL.store(true, Relaxed);
        return 0;
    };
    // SAFETY: the glue passes `count` words. The lock is held around the closure, and the jump leaves nothing owned.
    unsafe {
        let words = std::slice::from_raw_parts(words, count);
        if entry.releases_lock {
            runtime_lock::acquire();
        }
        let outcome = skipping_compiled_frames(entry, || closure.call(words.iter().copied().map(Int64).collect()));
        let result = outcome.map_err(|failure| entry.failure = Some(failure));
        if entry.releases_lock {
            runtime_lock::release();
        }
        let Ok(Int64(word)) = result else {
            ext::orc_abandon(entry.entrance);
            unreachable!("a jump returned")
        };
        INNERMOST.set(entry);
        word
    }
}

/// Keeps `closure` until the first result is removed. Compiled code calls the second, with the third as its closure.
pub fn add_closure(jit: &Jit, closure: Callback) -> (usize, Int64, Int64) {
    let address = jit.keep(Box::new(closure));
    (address, Int64(call_closure as *const () as i64), Int64(address as i64))
}

struct LazyStubs {
    raw: *mut c_void,
    resolve: Callback,
}

// SAFETY: only dropping it touches the pointer.
unsafe impl Send for LazyStubs {}

impl Drop for LazyStubs {
    fn drop(&mut self) {
        query!(ext::orc_dispose_stubs(self.raw))
    }
}

/// A resource, and `count` functions. At its first call, each gives its index to `resolve`, and becomes the function at
/// the address that comes back.
pub fn add_stubs(jit: &Jit, count: u16, resolve: Callback) -> Result<(usize, Array<Int64>)> {
    unsafe extern "C" fn ask(resolve: *mut c_void, index: usize) -> u64 {
        // SAFETY: the closure that is kept with the stubs, and one word.
        unsafe { call_closure(&*resolve.cast(), &(index as i64), 1) as u64 }
    }
    let (mut stubs, mut addresses) = (Box::new(LazyStubs { raw: null_mut(), resolve }), vec![0; count.into()]);
    // SAFETY: there is room for each address, and the closure stays where it is.
    stubs.raw =
        unsafe { ext::orc_create_stubs(count.into(), addresses.as_mut_ptr(), ask, (&raw mut stubs.resolve).cast()) };
    ensure!(!stubs.raw.is_null(), Unsupported, "LLVM cannot make stubs for lazy functions on this computer");
    Ok((jit.keep(stubs), addresses.into_iter().map(Int64).collect()))
}
