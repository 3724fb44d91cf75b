ocaml_module!("Llvm_executionengine");

use super::target::variants::CodeModel;
use crate::{
    engines::{
        data_layout::DataLayout,
        machine::{Choices, Machine},
        mcjit::{ERROR, Mcjit, StaticList},
        target::register_native,
    },
    lifetime::resource::{Lease, Owned},
    ocaml::collected::Collected,
    stubs::prelude::*,
    sys::ffi::Pass,
};
use llvm_sys::{execution_engine::*, target_machine::*};
use std::{
    ffi::{c_char, c_int},
    mem::{MaybeUninit, transmute},
    ptr::null,
};

#[binding]
pub fn initialize() -> bool {
    let () = query!(LLVMLinkInMCJIT());
    register_native()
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

fn function_address(name: &[u8], engine: &Mcjit) -> Result<usize> {
    engine
        .address(name, |global| global.id() != ValueId::GlobalVariable)?
        .ok_or_else(|| engine.not_found("Function", name))
}

#[binding]
pub fn get_function_address(name: Text, engine: Lease<Mcjit>) -> Result<Int64> {
    function_address(&name, &engine).map(|address| Int64(address as i64))
}

#[binding]
pub fn get_global_value_address(name: Text, engine: Lease<Mcjit>) -> Result<Int64> {
    let address = engine.address(&name, |_| true)?;
    address.map(|address| Int64(address as i64)).ok_or_else(|| engine.not_found("Value", &name))
}

family! {
    #[binding]
    |list| (engine: Lease<Mcjit>) -> Result<()> {
        for address in engine.addresses_in(list)? {
            // SAFETY: a compiled function. What it does is outside our promise.
            unsafe { transmute::<usize, extern "C" fn()>(address)() }
        }
        Ok(())
    }
    run_static_ctors = StaticList::Constructors,
    run_static_dtors = StaticList::Destructors,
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
