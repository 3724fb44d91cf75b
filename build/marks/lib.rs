//! The attributes, such as `#[binding]`, that tell the generator what OCaml sees. They change no code: `build/scan.rs`
//! reads them from the source.

use proc_macro::TokenStream;

/// Makes a stub an OCaml function of the same name.
///
/// `#[binding(deep)]` runs the stub on the large stack, for one in which LLVM recurses through nested types,
/// constants or metadata. A `Closure` that it calls goes back to OCaml's stack.
#[proc_macro_attribute]
pub fn binding(_: TokenStream, stub: TokenStream) -> TokenStream {
    stub
}

/// Gives the OCaml type that a Rust type stands for. A wrapper named `"_"` is, to OCaml, the type that it wraps.
#[proc_macro_attribute]
pub fn ocaml_name(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Puts the bindings of this Rust module, and of those inside it, in an OCaml module of this name.
#[proc_macro]
pub fn ocaml_module(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
