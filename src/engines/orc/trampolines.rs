//! Precompiled trampolines for the commonest signatures. A trampoline unpacks OCaml's arguments and calls compiled
//! code, and having it ready spares a new JIT one compilation.

use std::mem::transmute_copy;

/// A word as it is passed: an `i64` or an `f64`.
trait Word: Copy {}
impl Word for i64 {}
impl Word for f64 {}

/// Defines a trampoline, and chooses the type of each parameter in turn.
macro_rules! choose {
    ($are_doubles:ident, [$($parameter:ident)*] [$($chosen:ty),*]) => {{
        /// # Safety
        /// `function` has these types, and `words` holds its arguments, the last first.
        #[allow(unused_mut, unused_variables, unused_assignments, reason = "there may be no parameter")]
        unsafe extern "C" fn trampoline<R: Word, $($parameter: Word),*>(function: usize, words: *const i64) -> i64 {
            let mut left = <[&str]>::len(&[$(stringify!($parameter)),*]);
            // SAFETY: the caller's promise. Each type has the size of a word.
            unsafe {
                let function: unsafe extern "C" fn($($parameter),*) -> R = transmute_copy(&function);
                transmute_copy(&function($({ left -= 1; words.add(left).cast::<$parameter>().read() }),*))
            }
        }
        trampoline::<$($chosen),*> as *const () as i64
    }};
    ($are_doubles:ident, $parameters:tt [$($chosen:ty),*] $next:literal $($rest:literal)*) => {
        if $are_doubles[$next] {
            choose!($are_doubles, $parameters [$($chosen,)* f64] $($rest)*)
        } else {
            choose!($are_doubles, $parameters [$($chosen,)* i64] $($rest)*)
        }
    };
}

/// The trampoline for a C function whose result, then parameters, are each a double or else an integer or a pointer.
pub fn ready_made(are_doubles: &[bool]) -> Option<i64> {
    Some(match are_doubles.len() {
        1 => choose!(are_doubles, [] [] 0),
        2 => choose!(are_doubles, [A] [] 0 1),
        3 => choose!(are_doubles, [A B] [] 0 1 2),
        4 => choose!(are_doubles, [A B C] [] 0 1 2 3),
        5 => choose!(are_doubles, [A B C D] [] 0 1 2 3 4),
        _ => return None,
    })
}
