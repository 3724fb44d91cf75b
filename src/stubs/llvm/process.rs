//! LLVM's version, and the symbols that it knows in this process.

use crate::{ocaml::convert::Address, stubs::prelude::*};
use llvm_sys::support::*;

#[binding]
pub fn llvm_version(_unit: ()) -> (u32, u32, u32) {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    let () = query!(LLVMGetVersion(&raw mut major, &raw mut minor, &raw mut patch));
    (major, minor, patch)
}

#[binding]
pub fn is_multithreaded(_unit: ()) -> bool {
    query!(LLVMIsMultithreaded())
}

#[binding]
pub fn load_library_permanently(path: Text) -> Result<()> {
    if query!(LLVMLoadLibraryPermanently(path)) {
        return Err(Error::exception(c"Llvm.IoError", [&*path, b": cannot be loaded as a shared library"].concat()));
    }
    Ok(())
}

#[binding]
pub fn add_process_symbol(name: Name, address: Address) {
    query!(LLVMAddSymbol(name, address.0))
}

#[binding]
pub fn process_symbol_address(name: Name) -> Option<Address> {
    let address = Address(query!(LLVMSearchForAddressOfSymbol(name)));
    (!address.0.is_null()).then_some(address)
}
