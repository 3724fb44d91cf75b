//! The stubs that `llvm.orc` is built on. Its OCaml code enforces the rules, and none of these stubs is in its
//! interface.

ocaml_module!("Llvm_orc");
ocaml_module!("Engine");

use crate::{
    checks::codegen::compilable,
    engines::{
        machine::Machine,
        orc::{
            cache::Cache,
            calls::{self, *},
            code, compiling, dylibs,
            jit::{self, Jit},
            jit_lock,
            listeners::Profiler,
            trampolines,
        },
    },
    guard::long_call::blocking,
    ocaml::{collected::Collected, convert::UnboxedInt64, root::Root},
    stubs::{prelude::*, target::variants::OptLevel},
    sys::ffi::{Pass, Receive},
};
use std::{ffi::c_char, time::Duration};

#[binding]
pub fn bigarray_address(array: BigarrayData) -> Int64 {
    Int64(array.0)
}

#[binding]
pub fn read_string(text: TrustedAddress) -> Bytes {
    (text.0 as *const c_char).receive()
}

#[binding]
pub fn write_words(place: TrustedAddress, words: Array<Int64>) {
    for (index, word) in words.iter().enumerate() {
        // SAFETY: a closure's glue gives room for the words of its result.
        unsafe { (place.0 as *mut i64).add(index).write(word.0) }
    }
}

/// Keeps `value` from the collector until the resource that this returns is removed.
#[binding]
pub fn keep(jit: Collected<Jit>, value: Root) -> usize {
    jit.keep(Box::new(value))
}

#[binding]
pub fn remove(jit: Collected<Jit>, resources: Array<usize>) -> Result<()> {
    jit.remove(&resources)
}

/// Its functions, variables, aliases and ifuncs.
#[binding]
pub fn globals(module: Module) -> List<Global> {
    List(module.globals().collect())
}

/// Refuses valid IR that is known to be fatal to `machine`'s back end.
#[binding]
pub fn check_compilable(module: Module, machine: Collected<Machine>) -> Result<()> {
    compilable(module, machine.raw).map_err(|problem| misuse!(Unsupported, "{problem}"))
}

#[binding]
#[inline(always)]
pub fn call(
    trampoline: TrustedAddress,
    function: TrustedAddress,
    arguments: CallWords,
    release_lock: bool,
) -> Result<UnboxedInt64> {
    calls::call(trampoline, function, arguments, release_lock)
}

#[binding]
pub fn add_closure(jit: Collected<Jit>, closure: Callback) -> (usize, Int64, Int64) {
    calls::add_closure(&jit, closure)
}

#[binding]
pub fn add_ir(jit: Collected<Jit>, dylib: Text, ir: Bytes) -> Result<usize> {
    code::add_ir(&jit, dylib, ir)
}

#[binding]
pub fn add_object(jit: Collected<Jit>, dylib: Text, object: Bytes) -> Result<usize> {
    code::add_object(&jit, dylib, object)
}

#[binding]
pub fn add_address(jit: Collected<Jit>, dylib: Text, name: Text, address: Int64) -> Result<usize> {
    code::add_address(&jit, dylib, name, address)
}

#[binding]
pub fn object_symbols(jit: Collected<Jit>, object: Bytes) -> Result<List<(Bytes, bool, bool)>> {
    code::object_symbols(&jit, object)
}

#[binding]
pub fn create_dylib(jit: Collected<Jit>, name: Text) -> Result<()> {
    dylibs::create_dylib(&jit, name)
}

#[binding]
pub fn add_process(jit: Collected<Jit>, name: Text) -> Result<()> {
    dylibs::add_process(&jit, name)
}

#[binding]
pub fn add_shared_library(jit: Collected<Jit>, name: Text, path: Text) -> Result<()> {
    dylibs::add_shared_library(&jit, name, path)
}

#[binding]
pub fn add_static_library(jit: Collected<Jit>, name: Text, path: Text) -> Result<()> {
    dylibs::add_static_library(&jit, name, path)
}

#[binding]
pub fn set_search_order(jit: Collected<Jit>, order: Array<Text>) -> Result<()> {
    dylibs::set_search_order(&jit, order)
}

#[binding]
pub fn lookup(jit: Collected<Jit>, order: Array<Text>, name: Text) -> Result<Int64> {
    dylibs::lookup(&jit, order, name)
}

#[binding]
pub fn create(
    level: OptLevel,
    debug: bool,
    profiler: Option<Profiler>,
    dump_objects: Option<Text>,
) -> Result<Collected<Jit>> {
    jit::create(level.pass(), debug, profiler, dump_objects)
}

#[binding]
pub fn dispose(jit: Collected<Jit>) -> Result<()> {
    jit::dispose(&jit)
}

#[binding]
pub fn is_poisoned(jit: Collected<Jit>) -> bool {
    jit::is_poisoned(&jit)
}

#[binding]
pub fn describe(jit: Collected<Jit>) -> Result<(Bytes, Bytes, Bytes)> {
    jit::describe(&jit)
}

#[binding]
pub fn lock(jit: Collected<Jit>) -> Result<()> {
    jit_lock::lock(&jit)
}

#[binding]
pub fn unlock(jit: Collected<Jit>) {
    jit_lock::unlock(&jit)
}

#[binding]
pub fn this_thread() -> usize {
    jit_lock::this_thread()
}

#[binding]
pub fn pause(milliseconds: u64) -> Result<()> {
    blocking(None, || std::thread::sleep(Duration::from_millis(milliseconds))).map(drop)
}

#[binding]
pub fn ready_made_trampoline(are_doubles: Array<bool>) -> Option<Int64> {
    trampolines::ready_made(&are_doubles).map(Int64)
}

#[binding]
pub fn add_stubs(jit: Collected<Jit>, count: u16, resolve: Callback) -> Result<(usize, Array<Int64>)> {
    calls::add_stubs(&jit, count, resolve)
}

#[binding]
pub fn assembly_symbols(jit: Collected<Jit>, text: Bytes) -> Result<List<(Bytes, bool, bool)>> {
    code::assembly_symbols(&jit, text)
}

#[binding]
pub fn same_layout(one: Text, other: Text) -> bool {
    query!(ext::orc_same_layout(one, other))
}

#[binding]
pub fn host_machine(triple: Text, level: OptLevel, for_jitlink: bool) -> Result<Collected<Machine>> {
    compiling::host_machine(&triple, level.pass(), for_jitlink)
}

#[binding]
pub fn compile(module: Module, machine: Collected<Machine>) -> Result<Bytes> {
    compiling::compile(module, &machine)
}

#[binding]
pub fn extract(bitcode: Bytes, names: Array<Text>) -> Result<Bytes> {
    compiling::extract(&bitcode, &names)
}

/// Gives a function a new name, and leaves the old one to its stub.
#[binding(deep)]
pub fn rename_body(body: Global, name: Text) {
    ffi!(ext::orc_rename_body(body, name))
}

#[binding]
pub fn open_cache(folder: Text, limit: u64) -> Result<Collected<Cache>> {
    Cache::open(&folder, limit).map(Collected::new)
}

#[binding]
pub fn find_cached(cache: Collected<Cache>, inputs: Array<Bytes>) -> Result<Option<Bytes>> {
    Ok(blocking(None, || cache.find(&inputs))?.value)
}

#[binding]
pub fn store_cached(cache: Collected<Cache>, inputs: Array<Bytes>, object: Bytes) -> Result<()> {
    blocking(None, || cache.store(&inputs, &object)).map(drop)
}
