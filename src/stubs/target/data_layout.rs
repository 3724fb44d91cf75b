use super::variants::Endian;
use crate::{
    backend::layout::Layout,
    prelude::*,
    runtime::{collected::Collected, long_call::attempt},
};
use llvm_sys::target::*;

unsafe extern "C" {
    fn llvmrs_ext_has_fixed_size(ty: LLVMTypeRef) -> bool;
}

kinds! { Type:
    FixedSizeType = ("a type that has a fixed size", |ty| ty.is_sized() && with_room(|| query!(llvmrs_ext_has_fixed_size(ty)))),
}

pub fn of_string(text: Text) -> Result<Collected<Layout>> {
    let parsed = attempt(|| query!(LLVMCreateTargetData(text)));
    parsed.map(Layout::adopt).map_err(|reason| misuse!(Bad_string, "\"{text}\" is not a data layout: {reason}"))
}

pub fn as_string(layout: Collected<Layout>) -> Bytes {
    query!(LLVMCopyStringRepOfTargetData(layout.raw()))
}

pub fn of_module(module: Module) -> Collected<Layout> {
    Layout::copy_of(query!(LLVMGetModuleDataLayout(module)))
}

pub fn set_module_layout(layout: Collected<Layout>, module: Module) {
    ffi!(LLVMSetModuleDataLayout(module, layout.raw()))
}

pub fn byte_order(layout: Collected<Layout>) -> Result<Endian> {
    query!(LLVMByteOrder(layout.raw()))
}

pub fn pointer_size(layout: Collected<Layout>) -> u32 {
    query!(LLVMPointerSize(layout.raw()))
}

pub fn qualified_pointer_size(address_space: u32, layout: Collected<Layout>) -> u32 {
    query!(LLVMPointerSizeForAS(layout.raw(), address_space))
}

pub fn intptr_type(context: Context, layout: Collected<Layout>) -> Type {
    query!(LLVMIntPtrTypeInContext(context, layout.raw()))
}

pub fn qualified_intptr_type(context: Context, address_space: u32, layout: Collected<Layout>) -> Type {
    query!(LLVMIntPtrTypeForASInContext(context, layout.raw(), address_space))
}

family! {
    |size| (ty: FixedSizeType, layout: Collected<Layout>) -> Result<Int64> {
        layout.measure(ty.context(), |data| query!(size(data, ty))).map(|size: u64| Int64(size as i64))
    }
    size_in_bits = LLVMSizeOfTypeInBits,
    store_size = LLVMStoreSizeOfType,
    abi_size = LLVMABISizeOfType,
}

family! {
    |alignment| (ty: SizedType, layout: Collected<Layout>) -> Result<u32> {
        layout.measure(ty.context(), |data| query!(alignment(data, ty)))
    }
    abi_align = LLVMABIAlignmentOfType,
    stack_align = LLVMCallFrameAlignmentOfType,
    preferred_align = LLVMPreferredAlignmentOfType,
}

pub fn preferred_align_of_global(variable: GlobalVariable, layout: Collected<Layout>) -> Result<u32> {
    FixedSizeType::of(query!(LLVMGlobalGetValueType(variable)))?;
    layout.measure(variable.context(), |data| query!(LLVMPreferredAlignmentOfGlobal(data, variable)))
}

pub fn element_at_offset(ty: StructType, offset: Int64, layout: Collected<Layout>) -> Result<u32> {
    FixedSizeType::of(*ty)?;
    ensure!(offset.0 >= 0 && !ty.contained().is_empty(), Out_of_range, "{ty} has no field at the offset {}", offset.0);
    layout.measure(ty.context(), |data| query!(LLVMElementAtOffset(data, ty, offset.0 as u64)))
}

pub fn offset_of_element(ty: StructType, index: u32, layout: Collected<Layout>) -> Result<Int64> {
    FixedSizeType::of(*ty)?;
    ensure!((index as usize) < ty.contained().len(), Out_of_range, "{ty} has no field {index}");
    layout.measure(ty.context(), |data| query!(LLVMOffsetOfElement(data, ty, index))).map(|at: u64| Int64(at as i64))
}
