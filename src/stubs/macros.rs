//! The macro that declares a family of similar stubs. `build/scan.rs` reads it too.

/// Stubs that share a signature and a body, and differ in one value.
macro_rules! family {
    (#[$mark:meta] |$row:pat_param| $parameters:tt -> $result:ty $body:block $($name:ident = $value:expr,)+) => {$(
        #[$mark]
        #[inline]
        pub fn $name $parameters -> $result {
            let $row = $value;
            $body
        }
    )+};
}
