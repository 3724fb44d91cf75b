//! The macros that stubs are written in. `build/scan.rs` reads `family!`, `kinds!` and `variant!` too.

/// Calls a C function, converting each argument with `Pass` and the result with `Receive`.
///
/// This is the one `unsafe` of an ordinary stub. The argument types prove that objects are alive, of the right
/// kind and of one context; the stub checks the function's other preconditions on the lines before.
macro_rules! ffi {
    ($($call:tt)*) => {{
        $crate::runtime::printer::note_edit();
        query!($($call)*)
    }};
}

/// `ffi!` for a function that changes no module, so that the numbering kept for printing stays good.
macro_rules! query {
    ($($function:ident)::+ ($($argument:expr),* $(,)?)) => {
        // SAFETY: see `ffi!`.
        $crate::runtime::ffi::Receive::receive(unsafe {
            $($function)::+($($crate::runtime::ffi::Pass::pass(&$argument)),*)
        })
    };
}

/// A `Misuse` error with a cause and a formatted message.
macro_rules! misuse {
    ($cause:ident, $($message:tt)+) => {
        $crate::runtime::error::Error::misuse($crate::runtime::error::Cause::$cause, format_args!($($message)+))
    };
}

/// Refuses the call unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $cause:ident, $($message:tt)+) => {
        if !$condition {
            $crate::runtime::hints::rarely();
            return Err(misuse!($cause, $($message)+));
        }
    };
}

/// `ensure!` for a rule on operand types, which the context of the value or type given second can turn off.
macro_rules! ensure_types {
    ($condition:expr, $culprit:expr, $($message:tt)+) => {
        ensure!($condition || !$culprit.context().checks_types(), Operand_type, $($message)+)
    };
}

/// Stubs that share a signature and a body, and differ in one value.
macro_rules! family {
    (|$row:pat_param| $parameters:tt -> $result:ty $body:block $($name:ident = $value:expr,)+) => {$(
        #[inline]
        pub fn $name $parameters -> $result {
            let $row = $value;
            $body
        }
    )+};
}

/// Argument types that narrow a `Value`, `Type` or `Metadata`: `Kind = ("a noun", predicate),`.
macro_rules! kinds {
    ($base:ty: $($(#[$doc:meta])* $kind:ident = ($noun:literal, $holds:expr),)+) => {$(
        $(#[$doc])*
        #[doc = $noun]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $kind($base);

        narrows!($kind, $base, <$base as $crate::runtime::ffi::Object>::Raw, $noun, $holds);
    )+};
}

/// The implementations for one kind, which wraps its base and reaches C as a pointer to `$raw`.
macro_rules! narrows {
    ($kind:ident, $base:ty, $raw:ty, $noun:literal, $holds:expr) => {
        impl $crate::ir::kinds::Kind for $kind {
            type Base = $base;
            const NOUN: &str = $noun;
            #[inline(always)]
            fn cast(base: $base) -> Option<Self> {
                let holds: fn($base) -> bool = $holds;
                holds(base).then_some(Self(base))
            }
        }

        // SAFETY: a transparent wrapper of another object.
        unsafe impl $crate::runtime::ffi::Object for $kind {
            type Raw = $raw;
        }

        impl std::ops::Deref for $kind {
            type Target = $base;
            #[inline(always)]
            fn deref(&self) -> &$base {
                &self.0
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl $crate::prelude::FromOCaml for $kind {
            #[inline(always)]
            fn from_ocaml(
                input: $crate::prelude::Input,
                call: &mut $crate::prelude::Call,
            ) -> $crate::prelude::Result<Self> {
                $crate::ir::kinds::Kind::of($crate::prelude::FromOCaml::from_ocaml(input, call)?)
            }
        }

        impl $crate::prelude::ToOCaml for $kind {
            const IMMEDIATE: bool = true;
            #[inline(always)]
            fn to_ocaml(self, call: &mut $crate::prelude::Call) -> $crate::prelude::Result<$crate::prelude::RawOCaml> {
                $crate::prelude::ToOCaml::to_ocaml(self.0, call)
            }
        }
    };
}

/// An OCaml variant type that stands for a C enum, matched by name. A call to C returns it as a `Result`, which
/// refuses a C value with no constructor. It is passed to C as it is if every constructor has a C value, and
/// otherwise through `to_llvm()?`.
macro_rules! variant {
    ($(#[doc $($doc:tt)*])+ #[llvm($c:ty)] pub enum $name:ident { $($case:ident = $value:ident),+ $(,)? }) => {
        variant!(@common [$(#[doc $($doc)*])+] $c, $name, $($case = $value),+);

        impl $crate::runtime::ffi::Pass<$c> for $name {
            #[inline]
            fn pass(&self) -> $c {
                match self {
                    $(Self::$case => <$c>::$value),+
                }
            }
        }
    };
    ($(#[doc $($doc:tt)*])+ #[llvm($c:ty)] pub enum $name:ident { $($case:ident $(= $value:ident)?),+ $(,)? }) => {
        variant!(@common [$(#[doc $($doc)*])+] $c, $name, $($case $(= $value)?),+);

        #[allow(dead_code, reason = "some variants only come from LLVM")]
        impl $name {
            pub fn to_llvm(self) -> $crate::prelude::Result<$c> {
                match self {
                    $($(Self::$case => Ok(<$c>::$value),)?)+
                    _ => Err(misuse!(Unsupported, "LLVM 22 has no {} {self:?}", stringify!($name))),
                }
            }
        }
    };
    (@common [$($doc:tt)*] $c:ty, $name:ident, $($case:ident $(= $value:ident)?),+) => {
        $($doc)*
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, clippy::enum_variant_names, reason = "OCaml's names")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($case),+
        }

        impl $crate::runtime::ffi::Receive<$crate::prelude::Result<$name>> for $c {
            #[inline]
            #[allow(unreachable_patterns, reason = "either side may have more cases")]
            fn receive(self) -> $crate::prelude::Result<$name> {
                match self {
                    $($(<$c>::$value => Ok($name::$case),)?)+
                    other => Err($crate::runtime::error::Error::no_constructor(&other, stringify!($name))),
                }
            }
        }
    };
}

/// A pointer type for one class of object.
macro_rules! object {
    ($(#[$doc:meta])* pub struct $name:ident($raw:ty);) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(std::ptr::NonNull<$raw>);

        // SAFETY: a transparent pointer.
        unsafe impl Object for $name {
            type Raw = $raw;
        }

        // SAFETY: a context serves one thread at a time, which its status enforces.
        unsafe impl Send for $name {}
    };
}
