ocaml_module!("Llvm_executionengine");

use super::target::variants::CodeModel;
use crate::{
    engines::{
        data_layout::DataLayout,
        machine::{Choices, Machine},
        mcjit::{ERROR, Mcjit},
        target::REGISTRATION,
    },
    lifetime::resource::{Lease, Owned},
    ocaml::collected::Collected,
    stubs::prelude::*,
    sys::{ffi::Pass, lock},
};
use llvm_sys::{execution_engine::*, target_machine::*};
use std::{
    ffi::{c_char, c_int},
    mem::{MaybeUninit, transmute},
    ptr::null,
};

#[binding]
pub fn initialize() -> bool {
    let _alone = lock(&REGISTRATION);
    let () = query!(LLVMLinkInMCJIT());
    query!(ext::initialize_host())
}

fn default_options() -> LLVMMCJITCompilerOptions {
    let mut options = MaybeUninit::uninit();
    // SAFETY: LLVM fills every field.
    unsafe {
        LLVMInitializeMCJITCompilerOptions(options.as_mut_ptr(), size_of_val(&options));
        options.assume_init()
    }
}

#[binding]
pub fn create(options: (u32, CodeModel, bool, bool), module: Module) -> Result<Owned<Mcjit>> {
    let (level, code_model, keeps_frame_pointer, fast_isel) = options;
    ensure!(level <= 3, Out_of_range, "the optimisation level is {level}, and not from 0 to 3");
    let options = LLVMMCJITCompilerOptions {
        OptLevel: level,
        CodeModel: code_model.pass(),
        EnableFastISel: fast_isel.into(),
        ..default_options()
    };
    let engine = Mcjit::new(module, options)?;
    let policy = if keeps_frame_pointer { c"all" } else { c"none" };
    for function in module.functions() {
        let () = ffi!(LLVMAddTargetDependentFunctionAttr(function, c"frame-pointer", policy));
    }
    Ok(Owned(engine))
}

#[binding]
pub fn dispose(engine: Lease<Mcjit>) -> Result<()> {
    engine.dispose_modules()?;
    engine.consume();
    Ok(())
}

#[binding]
pub fn add_module(module: Module, engine: Lease<Mcjit>) -> Result<()> {
    engine.add(module)
}

#[binding]
pub fn remove_module(module: Module, engine: Lease<Mcjit>) -> Result<()> {
    engine.remove(module)
}

#[binding]
pub fn find_function(name: Text, engine: Lease<Mcjit>) -> Option<Function> {
    engine.find(&name).and_then(|global| Function::cast(*global))
}

#[binding]
pub fn data_layout(engine: Lease<Mcjit>) -> Collected<DataLayout> {
    DataLayout::copy_of(engine.layout())
}

#[binding]
pub fn target_machine(engine: Lease<Mcjit>) -> Result<Collected<Machine>> {
    let machine = engine.machine();
    let triple: Bytes = query!(LLVMGetTargetMachineTriple(machine));
    Machine::new(query!(LLVMGetTargetMachineTarget(machine)), &Text::up_to_nul(&triple), &Choices::default(), ERROR)
}

#[binding]
pub fn add_global_mapping(global: Global, address: Int64, engine: Lease<Mcjit>) -> Result<()> {
    engine.map(global, address.0 as usize)
}

fn not_found(noun: &str, name: &[u8]) -> Error {
    Error::exception(ERROR, [noun.as_bytes(), b" ", name, b" not found"].concat())
}

fn function_address(name: &[u8], engine: &Mcjit) -> Result<usize> {
    engine.address(name, |global| global.id() != ValueId::GlobalVariable)?.ok_or_else(|| not_found("Function", name))
}

#[binding]
pub fn get_function_address(name: Text, engine: Lease<Mcjit>) -> Result<Int64> {
    function_address(&name, &engine).map(|address| Int64(address as i64))
}

#[binding]
pub fn get_global_value_address(name: Text, engine: Lease<Mcjit>) -> Result<Int64> {
    let address = engine.address(&name, |_| true)?;
    address.map(|address| Int64(address as i64)).ok_or_else(|| not_found("Value", &name))
}

/// The entries of `llvm.global_ctors` or `llvm.global_dtors`, as priorities and functions.
fn listed(module: Module, list: &std::ffi::CStr) -> Vec<(u64, Global)> {
    let variable: Option<GlobalVariable> = query!(LLVMGetNamedGlobal(module, list));
    let entries: Option<Value> = variable.and_then(|variable| query!(LLVMGetInitializer(variable)));
    let entry = |entry: Value| {
        let [priority, function, ..] = entry.operands() else { return None };
        let priority = priority.value().filter(|priority| priority.id() == ValueId::ConstantInt)?;
        Some((query!(LLVMConstIntGetZExtValue(priority)), Global::cast(function.value()?)?))
    };
    entries.iter().flat_map(|entries| entries.operands()).filter_map(|slot| entry(slot.value()?)).collect()
}

const CONSTRUCTORS: &std::ffi::CStr = c"llvm.global_ctors";
const DESTRUCTORS: &std::ffi::CStr = c"llvm.global_dtors";

/// Compiled code is found by its name, so each listed function needs one that no other module has.
fn name_listed_functions(engine: &Mcjit) {
    let lists =
        engine.modules().into_iter().flat_map(|module| [CONSTRUCTORS, DESTRUCTORS].map(|list| listed(module, list)));
    let mut names = (0..).map(|number| Bytes(format!("__unnamed_structor_{number}").into()));
    for (_, function) in lists.flatten().filter(|(_, function)| function.name().is_empty()) {
        let name = names.find(|name| engine.find(name).is_none()).expect("the names are endless");
        let () = ffi!(LLVMSetValueName2(function, name, name.len()));
    }
}

family! {
    #[binding]
    |(list, is_descending)| (engine: Lease<Mcjit>) -> Result<()> {
        name_listed_functions(&engine);
        engine.link_all()?;
        let mut entries: Vec<_> = engine.modules().into_iter().flat_map(|module| listed(module, list)).collect();
        entries.sort_by_key(|&(priority, _)| if is_descending { !priority } else { priority });
        let addresses = entries.into_iter().map(|(_, function)| {
 engine.callee_address(function)?.ok_or_else(|| not_found("Function", &function.name()))
});
        for address in addresses.collect::<Result<Vec<_>>>()? {
            // SAFETY: a compiled function. What it does is outside our promise.
            unsafe { transmute::<usize, extern "C" fn()>(address)() }
        }
        Ok(())
    }
    run_static_ctors = (CONSTRUCTORS, false),
    run_static_dtors = (DESTRUCTORS, true),
}

#[binding]
pub fn run_function_as_main(
    main: Function,
    arguments: Array<Text>,
    environment: Array<Text>,
    engine: Lease<Mcjit>,
) -> Result<i32> {
    let ty: FunctionType = query!(LLVMGlobalGetValueType(main));
    let is_int = |ty: Type| ty.integer_width() == Some(c_int::BITS);
    let expected = [is_int, Type::is_pointer, Type::is_pointer];
    let takes = ty.parameters().len() <= 3 && ty.parameters().iter().zip(expected).all(|(&ty, is)| is(ty));
    ensure!(takes && (is_int(ty.result()) || ty.result().is_void()), Operand_type, "main cannot have the type {ty}");
    let (name, returns) = (main.name(), !ty.result().is_void());
    ensure!(engine.find(&name).as_deref() == Some(&*main), Bad_state, "the engine has no body for {}", main.line());

    engine.link_all()?;
    let address = function_address(&name, &engine)?;
    let terminated = |all: &[Text]| all.iter().map(|text| text.0.as_ptr()).chain([null()]).collect::<Vec<_>>();
    let (argv, envp) = (terminated(&arguments), terminated(&environment));
    type Main = extern "C" fn(c_int, *const *const c_char, *const *const c_char) -> c_int;
    // SAFETY: C's start-up code calls every form of `main` in this way. What it does is outside our promise.
    let status = unsafe { transmute::<usize, Main>(address) }(arguments.count() as c_int, argv.as_ptr(), envp.as_ptr());
    Ok(if returns { status } else { 0 })
}
