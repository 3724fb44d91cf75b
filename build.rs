//! Generates all the code that must agree with something else. From the stubs it writes the C shims, the OCaml
//! externals and the C header. From our C++ it writes the Rust declarations, and from LLVM's headers its offsets and
//! numbers.

#[path = "build/accessors.rs"]
mod accessors;
#[path = "build/ext.rs"]
mod ext;
#[path = "build/externals.rs"]
mod externals;
#[path = "build/probe.rs"]
mod probe;
#[path = "build/scan.rs"]
mod scan;
#[path = "build/shims.rs"]
mod shims;

use std::{env, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=src");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let bindings = scan::bindings()?;

    probe::write_constants(&out)?;
    fs::write(out.join("ext.rs"), ext::declarations()?)?;
    fs::write(out.join("accessors.rs"), accessors::functions())?;
    fs::write(out.join("shims.rs"), shims::functions(&bindings))?;
    fs::write(out.join("variants.rs"), shims::variant_conversions(&bindings))?;
    for library in bindings.libraries() {
        fs::write(out.join(format!("{}.raw", library.to_lowercase())), externals::library(&bindings, library)?)?;
    }
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("build/cbindgen.toml")?)
        .with_src("src/c_api.rs")
        .with_src(out.join("accessors.rs"))
        .with_src(out.join("shims.rs"))
        .generate()?
        .write_to_file(out.join("llvm_ocaml.h"));
    Ok(())
}
