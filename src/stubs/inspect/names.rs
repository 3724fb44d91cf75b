//! Demangles symbols into their names in the source.

use crate::stubs::prelude::*;

/// The demanglers recurse once for each byte at worst, which the large stack has room for.
const LONGEST_SYMBOL: usize = 100_000;
const LONGEST_NAME: usize = 1_000_000;

/// The older of Rust's manglings is also one of C++, from which only the hash at its end tells it.
fn of_rust(symbol: &[u8]) -> Option<Bytes> {
    let demangled = rustc_demangle::try_demangle(str::from_utf8(symbol).ok()?).ok()?;
    let name = format!("{demangled:#}");
    let is_rust = symbol.starts_with(b"_R") || symbol.starts_with(b"__R") || name != demangled.to_string();
    // The crate marks the place where it gave up.
    let is_whole = !["{size limit reached}", "{recursion limit reached}", "{invalid syntax}"]
        .iter()
        .any(|mark| name.contains(mark));
    (is_rust && is_whole).then(|| Bytes(name.into()))
}

fn name_of(symbol: &[u8]) -> Option<Bytes> {
    let terminated = Text::up_to_nul(symbol);
    let name: Bytes = match symbol {
        _ if terminated.len() < symbol.len() || symbol.len() > LONGEST_SYMBOL => return None,
        [b'?', ..] => query!(ext::demangle_microsoft(terminated)),
        // Apple's systems add an underscore to every symbol, and two more to that of a block.
        _ if [&b"_Z"[..], b"__Z", b"___Z", b"____Z"].iter().any(|start| symbol.starts_with(start)) => {
            of_rust(symbol).unwrap_or_else(|| query!(ext::demangle_itanium(terminated, LONGEST_NAME)))
        }
        [b'_', ..] => of_rust(symbol)?,
        _ => return None,
    };
    (!name.is_empty()).then_some(name)
}

/// A first byte of 1 asks LLVM to emit the rest as it is.
#[binding(deep)]
pub fn demangle(symbol: Bytes) -> Bytes {
    name_of(symbol.strip_prefix(b"\x01").unwrap_or(&symbol)).unwrap_or(symbol)
}
