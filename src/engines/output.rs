//! Files are written here and not by LLVM, whose streams end the process when a write fails.

use super::Exception;
use crate::{guard::long_call::blocking, ir::*, ocaml::*};
use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Write},
    os::{fd::AsFd, unix::ffi::OsStrExt},
};

/// Opens a file to write, or the standard output for `-`, as LLVM does. That may block, so `context` is kept busy.
pub fn create(context: Context, path: &[u8]) -> Result<io::Result<File>> {
    let open = || match path {
        b"-" => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        _ => File::create(OsStr::from_bytes(path)),
    };
    Ok(blocking(context, open)?.value)
}

pub fn write(mut file: &File, contents: &[u8]) -> Result<io::Result<()>> {
    Ok(blocking(None, || file.write_all(contents))?.value)
}

/// Words a failure as LLVM does, without the number that Rust adds.
pub fn in_words(error: io::Error) -> String {
    error.to_string().split(" (os error").take(1).collect()
}

pub fn unwritable(exception: Exception) -> impl Fn(io::Error) -> Error + Copy {
    move |error| Error::exception(exception, in_words(error))
}
