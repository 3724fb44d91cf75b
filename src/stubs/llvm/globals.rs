//! What variables, functions, aliases and ifuncs have in common.

use super::iteration::global_parent;
use crate::{
    ir::variants::{DLLStorageClass, Linkage, Visibility},
    stubs::prelude::*,
};
use llvm_sys::comdat::*;
use std::ptr::null_mut;

kinds! { Value:
    GlobalObject = ("a global variable, a function or an ifunc", |v| v.is_global() && v.id() != ValueId::GlobalAlias),
    Aligned = ("a global variable, a function, an alloca or a memory access", |v| {
        matches!(v.id(), ValueId::GlobalVariable | ValueId::Function)
            || matches!(v.op(), Some(Op::Alloca | Op::Load | Op::Store | Op::AtomicRMW | Op::AtomicCmpXchg))
    }),
}

variant! {
    #[ocaml_name("Llvm.UnnamedAddr.t")]
    #[llvm(LLVMUnnamedAddr)]
    pub enum UnnamedAddr { No = LLVMNoUnnamedAddr, Local = LLVMLocalUnnamedAddr, Global = LLVMGlobalUnnamedAddr }
}

variant! {
    #[ocaml_name("Llvm.ComdatSelectionKind.t")]
    #[llvm(LLVMComdatSelectionKind)]
    pub enum ComdatSelectionKind {
        Any = LLVMAnyComdatSelectionKind, ExactMatch = LLVMExactMatchComdatSelectionKind,
        Largest = LLVMLargestComdatSelectionKind, NoDeduplicate = LLVMNoDuplicatesComdatSelectionKind,
        SameSize = LLVMSameSizeComdatSelectionKind,
    }
}

#[binding]
pub fn global_value_type(global: Global) -> Type {
    query!(LLVMGlobalGetValueType(global))
}

#[binding]
pub fn is_declaration(global: Global) -> bool {
    query!(LLVMIsDeclaration(global))
}

#[binding]
pub fn linkage(global: Global) -> Result<Linkage> {
    query!(LLVMGetLinkage(global))
}

/// The C API ignores some obsolete linkages, which LLVM now spells as a linkage and a mark.
#[binding]
pub fn set_linkage(linkage: Linkage, global: Global) -> Result<()> {
    let set = |linkage: Linkage| ffi!(LLVMSetLinkage(global, linkage));
    match linkage {
        Linkage::Ghost => Err(misuse!(Unsupported, "LLVM 22 has no linkage Ghost")),
        Linkage::Dllimport | Linkage::Dllexport => {
            set(Linkage::External);
            let is_import = linkage == Linkage::Dllimport;
            set_dll_storage_class(
                if is_import { DLLStorageClass::DLLImport } else { DLLStorageClass::DLLExport },
                global,
            )
        }
        Linkage::Link_once_odr_auto_hide => {
            set(Linkage::Link_once_odr);
            Ok(set_unnamed_addr(true, global))
        }
        _ => Ok(set(linkage)),
    }
}

fn ensure_not_local(global: Global, mark: &dyn std::fmt::Debug) -> Result<()> {
    let is_local = matches!(linkage(global)?, Linkage::Internal | Linkage::Private);
    ensure!(!is_local, Bad_state, "{} is internal or private, so it cannot be {mark:?}", global.line());
    Ok(())
}

#[binding]
pub fn visibility(global: Global) -> Result<Visibility> {
    query!(LLVMGetVisibility(global))
}

#[binding]
pub fn set_visibility(visibility: Visibility, global: Global) -> Result<()> {
    if visibility != Visibility::Default {
        ensure_not_local(global, &visibility)?;
    }
    Ok(ffi!(LLVMSetVisibility(global, visibility)))
}

#[binding]
pub fn dll_storage_class(global: Global) -> Result<DLLStorageClass> {
    query!(LLVMGetDLLStorageClass(global))
}

#[binding]
pub fn set_dll_storage_class(class: DLLStorageClass, global: Global) -> Result<()> {
    if class != DLLStorageClass::Default {
        ensure_not_local(global, &class)?;
    }
    Ok(ffi!(LLVMSetDLLStorageClass(global, class)))
}

#[binding]
pub fn unnamed_address(global: Global) -> Result<UnnamedAddr> {
    query!(LLVMGetUnnamedAddress(global))
}

#[binding]
pub fn set_unnamed_address(mark: UnnamedAddr, global: Global) {
    ffi!(LLVMSetUnnamedAddress(global, mark))
}

#[binding]
pub fn unnamed_addr(global: Global) -> Result<bool> {
    Ok(unnamed_address(global)? == UnnamedAddr::Global)
}

#[binding]
pub fn set_unnamed_addr(is_unnamed: bool, global: Global) {
    set_unnamed_address(if is_unnamed { UnnamedAddr::Global } else { UnnamedAddr::No }, global)
}

#[binding]
pub fn section(global: Global) -> Bytes {
    query!(LLVMGetSection(global))
}

#[binding]
pub fn set_section(name: Name, global: GlobalObject) {
    ffi!(LLVMSetSection(global, name))
}

/// `LLVMGetAlignment` and `LLVMSetAlignment` stop one short of the greatest alignment.
#[binding]
pub fn alignment(value: Aligned) -> u64 {
    query!(ext::alignment(value))
}

#[binding]
pub fn set_alignment(bytes: u64, value: Aligned) -> Result<()> {
    if bytes == 0 && value.is_global() {
        return Ok(ffi!(LLVMSetAlignment(value, 0)));
    }
    valid_alignment(bytes)?;
    Ok(ffi!(ext::set_alignment(value, bytes)))
}

pub(crate) fn valid_alignment(bytes: u64) -> Result<()> {
    ensure!(
        bytes.is_power_of_two() && bytes <= cxx::limit::ALIGNMENT,
        Out_of_range,
        "expected a power of two up to 2^32, got {bytes}"
    );
    Ok(())
}

fn comdat(global: GlobalObject) -> Result<LLVMComdatRef> {
    let comdat: LLVMComdatRef = query!(LLVMGetComdat(global));
    ensure!(!comdat.is_null(), Bad_state, "{} is in no comdat", global.line());
    Ok(comdat)
}

#[binding]
pub fn global_comdat(global: GlobalObject) -> Option<Bytes> {
    let comdat: LLVMComdatRef = query!(LLVMGetComdat(global));
    (!comdat.is_null()).then(|| Bytes::sized(|length| query!(ext::comdat_name(comdat, length))))
}

#[binding]
pub fn set_global_comdat(name: Option<Text>, global: GlobalObject) -> Result<()> {
    ensure!(name.as_ref().is_none_or(|name| !name.is_empty()), Bad_string, "the name of a comdat cannot be empty");
    let module = global_parent(Global::of(*global)?)?;
    let comdat: LLVMComdatRef = name.map_or(null_mut(), |name| ffi!(LLVMGetOrInsertComdat(module, name)));
    Ok(ffi!(LLVMSetComdat(global, comdat)))
}

#[binding]
pub fn comdat_selection_kind(global: GlobalObject) -> Result<ComdatSelectionKind> {
    let comdat = comdat(global)?;
    query!(LLVMGetComdatSelectionKind(comdat))
}

#[binding]
pub fn set_comdat_selection_kind(kind: ComdatSelectionKind, global: GlobalObject) -> Result<()> {
    let comdat = comdat(global)?;
    Ok(ffi!(LLVMSetComdatSelectionKind(comdat, kind)))
}

family! {
    #[binding]
    |find| (name: Bytes, module: Module) -> Option<Value> { query!(find(module, name, name.len())) }
    lookup_global = LLVMGetNamedGlobalWithLength,
    lookup_function = LLVMGetNamedFunctionWithLength,
    lookup_alias = LLVMGetNamedGlobalAlias,
    lookup_ifunc = LLVMGetNamedGlobalIFunc,
}
