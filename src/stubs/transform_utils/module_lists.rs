use crate::{checks::module_lists::ensure_extensible, lifetime::visit, stubs::prelude::*};

fn ensure_member(module: Module, global: Global) -> Result<()> {
    ensure!(global.module() == Some(module), Invalid_ir, "{} is in another module", global.line());
    ensure!(!global.name().starts_with(b"llvm."), Wrong_kind, "{} is LLVM's own, and has no address", global.line());
    visit::ensure_referable(*global)
}

fn is_plain_pointer(ty: Type) -> bool {
    ty.is_pointer() && ty.address_space() == Some(0)
}

family! {
    #[binding]
    |(list, append)| (globals: List<Global>, module: Module) -> Result<()> {
        for &global in &globals.0 {
            ensure_member(module, global)?;
            ensure!(!global.name().is_empty(), Bad_state, "{} needs a name to be kept", global.line());
        }
        ensure_extensible(module, list, is_plain_pointer)?;
        Ok(ffi!(append(module, &globals.0[..], globals.0.len())))
    }
    append_to_used = (c"llvm.used", ext::append_to_used),
    append_to_compiler_used = (c"llvm.compiler.used", ext::append_to_compiler_used),
}

family! {
    #[binding]
    |(list, append)| (priority: Optional<u16>, key: Optional<Global>, function: Function) -> Result<()> {
        let module: Module = query!(LLVMGetGlobalParent(function));
        key.into_iter().chain(Global::cast(*function)).try_for_each(|global| ensure_member(module, global))?;
        ensure_extensible(module, list, |entry| match entry.contained() {
            &[priority, code, key] if entry.id() == TypeId::Struct => {
                priority.integer_width() == Some(32) && code == function.ty() && is_plain_pointer(key)
            }
            _ => false,
        })?;
        Ok(ffi!(append(module, function, i32::from(priority.unwrap_or(u16::MAX)), key)))
    }
    append_to_constructors = (c"llvm.global_ctors", ext::append_to_constructors),
    append_to_destructors = (c"llvm.global_dtors", ext::append_to_destructors),
}
