//! Calling C.

/// Calls a C function, converting each argument with `Pass` and the result with `Receive`.
///
/// This is the one `unsafe` of an ordinary stub. The argument types prove that objects are alive, of the right
/// kind and of one context; the stub checks the function's other preconditions on the lines before. Inside a
/// pass, an edit of what is not the pass's is refused here, so pass what is edited first, as the C API does.
macro_rules! ffi {
    ($($function:ident)::+ ($($argument:expr),* $(,)?)) => {
        call_with_bound!(edit [$($function)::+] [] $($argument,)*)
    };
}

/// `ffi!` for a function that changes no module, so that what was worked out from the IR stays good.
macro_rules! query {
    ($($function:ident)::+ ($($argument:expr),* $(,)?)) => {
        call_with_bound!(read [$($function)::+] [] $($argument,)*)
    };
}

/// Binds each argument in turn, so that the call alone is inside `unsafe`. A `match` keeps temporaries alive.
macro_rules! call_with_bound {
    ($mode:ident $function:tt [$($bound:ident)*] $next:expr, $($rest:expr,)*) => {
        match $crate::sys::ffi::Pass::pass(&$next) {
            argument => call_with_bound!($mode $function [$($bound)* argument] $($rest,)*),
        }
    };
    (edit $function:tt [$($bound:ident)*]) => {{
        if $crate::sys::edits::has_listeners() {
            $crate::sys::edits::announce(&[$($crate::sys::edits::Subject::of(&$bound)),*]);
        }
        $crate::sys::edits::end_epoch();
        call_with_bound!(read $function [$($bound)*])
    }};
    (read [$($function:tt)+] [$($bound:ident)*]) => {
        // SAFETY: see `ffi!`.
        $crate::sys::ffi::Receive::receive(unsafe { $($function)+($($bound),*) })
    };
}
