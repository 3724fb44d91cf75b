//! Macros that refuse a call, and that declare OCaml's variant types. `build/scan.rs` reads `variant!` too.

/// A `Misuse` error with a cause and a formatted message.
macro_rules! misuse {
    ($cause:ident, $($message:tt)+) => {
        $crate::ocaml::error::Error::misuse($crate::ocaml::error::Cause::$cause, format_args!($($message)+))
    };
}

/// Refuses the call unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $cause:ident, $($message:tt)+) => {
        if !$condition {
            $crate::sys::hints::rarely();
            return Err(misuse!($cause, $($message)+));
        }
    };
}

/// An OCaml variant type that stands for a C enum, matched by name. A call to C returns it as a `Result`, which
/// refuses a C value with no constructor. It is passed to C as it is if every constructor has a C value, and
/// otherwise through `to_llvm()?`.
macro_rules! variant {
    ($(#[doc $($doc:tt)*])* #[ocaml_name($ocaml:literal)] #[llvm($c:ty)] pub enum $name:ident { $($case:ident = $value:ident),+ $(,)? }) => {
        variant!(@common [$(#[doc $($doc)*])*] $c, $name, $($case = $value),+);

        impl $crate::sys::ffi::Pass<$c> for $name {
            #[inline]
            fn pass(&self) -> $c {
                match self {
                    $(Self::$case => <$c>::$value),+
                }
            }
        }
    };
    ($(#[doc $($doc:tt)*])* #[ocaml_name($ocaml:literal)] #[llvm($c:ty)] pub enum $name:ident { $($case:ident $(= $value:ident)?),+ $(,)? }) => {
        variant!(@common [$(#[doc $($doc)*])*] $c, $name, $($case $(= $value)?),+);

        #[allow(dead_code, reason = "some variants only come from LLVM")]
        impl $name {
            pub fn to_llvm(self) -> $crate::ocaml::Result<$c> {
                match self {
                    $($(Self::$case => Ok(<$c>::$value),)?)+
                    _ => Err(misuse!(Unsupported, "LLVM no longer has the {} {self:?}", stringify!($name))),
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

        impl $crate::sys::ffi::Receive<$crate::ocaml::Result<$name>> for $c {
            #[inline]
            #[allow(unreachable_patterns, reason = "either side may have more cases")]
            fn receive(self) -> $crate::ocaml::Result<$name> {
                match self {
                    $($(<$c>::$value => Ok($name::$case),)?)+
                    other => Err($crate::ocaml::error::Error::no_constructor(&other, stringify!($name))),
                }
            }
        }
    };
}
