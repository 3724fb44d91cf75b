//! Calling C.

/// Calls a C function, converting each argument with `Pass` and the result with `Receive`.
///
/// This is the one `unsafe` of an ordinary stub. The argument types prove that objects are alive, of the right
/// kind and of one context; the stub checks the function's other preconditions on the lines before.
macro_rules! ffi {
    ($($call:tt)*) => {{
        $crate::sys::edits::note_edit();
        query!($($call)*)
    }};
}

/// `ffi!` for a function that changes no module, so that what was worked out from the IR stays good.
macro_rules! query {
    ($($function:ident)::+ ($($argument:expr),* $(,)?)) => {
        call_with_bound!([$($function)::+] [] $($argument,)*)
    };
}

/// Binds each argument in turn, so that the call alone is inside `unsafe`. A `match` keeps temporaries alive.
macro_rules! call_with_bound {
    ($function:tt [$($bound:ident)*] $next:expr, $($rest:expr,)*) => {
        match $crate::sys::ffi::Pass::pass(&$next) {
            argument => call_with_bound!($function [$($bound)* argument] $($rest,)*),
        }
    };
    ([$($function:tt)+] [$($bound:ident)*]) => {
        // SAFETY: see `ffi!`.
        $crate::sys::ffi::Receive::receive(unsafe { $($function)+($($bound),*) })
    };
}
