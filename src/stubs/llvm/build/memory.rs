use crate::{
    checks::{
        casts::cast,
        indexing::{fixed_stride, gep, struct_gep},
        operands::{INTEGER, POINTER, SIZED, Types, same_type},
    },
    stubs::{
        llvm::instructions::flags::{GEPNoWrapFlag, mask},
        prelude::*,
    },
};

#[binding]
#[inline]
pub fn build_alloca(ty: SizedType, name: Name, builder: PositionedBuilder) -> Value {
    ty.measuring(|| ffi!(LLVMBuildAlloca(builder, ty, name)))
}

#[binding]
pub fn build_array_alloca(ty: SizedType, count: Value, name: Name, builder: PositionedBuilder) -> Result<Value> {
    INTEGER.check(count)?;
    Ok(ty.measuring(|| ffi!(LLVMBuildArrayAlloca(builder, ty, count, name))))
}

#[binding]
pub fn build_malloc(ty: Type, name: Name, builder: PositionedBuilder) -> Result<Value> {
    fixed_stride(ty)?;
    Ok(ffi!(LLVMBuildMalloc(builder, ty, name)))
}

#[binding]
pub fn build_array_malloc(ty: Type, count: Value, name: Name, builder: PositionedBuilder) -> Result<Value> {
    fixed_stride(ty)?;
    INTEGER.check(count)?;
    Ok(ffi!(LLVMBuildArrayMalloc(builder, ty, count, name)))
}

#[binding]
pub fn build_free(pointer: Value, builder: PositionedBuilder) -> Result<Value> {
    Types("a pointer of address space 0", |ty| ty.address_space() == Some(0)).check(pointer)?;
    Ok(ffi!(LLVMBuildFree(builder, pointer)))
}

#[binding]
#[inline]
pub fn build_load(ty: SizedType, pointer: Value, name: Name, builder: PositionedBuilder) -> Result<Value> {
    POINTER.check(pointer)?;
    Ok(ty.measuring(|| ffi!(LLVMBuildLoad2(builder, ty, pointer, name))))
}

#[binding]
#[inline]
pub fn build_store(value: Value, pointer: Value, builder: PositionedBuilder) -> Result<Value> {
    POINTER.check(pointer)?;
    SIZED.check(value)?;
    Ok(value.ty().measuring(|| ffi!(LLVMBuildStore(builder, value, pointer))))
}

/// An area of memory for an intrinsic, where the alignment 0 means unknown.
fn area(pointer: Value, alignment: u32, size: Value) -> Result<()> {
    POINTER.check(pointer)?;
    ensure!(alignment.count_ones() <= 1, Out_of_range, "expected 0 or a power of two to align to, got {alignment}");
    INTEGER.check(size)
}

#[binding]
pub fn build_memset(pointer: Value, byte: Value, size: Value, align: u32, builder: PositionedBuilder) -> Result<Value> {
    area(pointer, align, size)?;
    Types("an i8", |ty| ty.integer_width() == Some(8)).check(byte)?;
    Ok(ffi!(LLVMBuildMemSet(builder, pointer, byte, size, align)))
}

family! {
    #[binding]
    |build| (dst: Value, dst_align: u32, src: Value, src_align: u32, size: Value, builder: PositionedBuilder)
    -> Result<Value> {
        area(dst, dst_align, size)?;
        area(src, src_align, size)?;
        Ok(ffi!(build(builder, dst, dst_align, src, src_align, size)))
    }
    build_memcpy = LLVMBuildMemCpy,
    build_memmove = LLVMBuildMemMove,
}

/// The global that `LLVMBuildGlobalString` makes, which would cut the text at a NUL.
#[binding]
pub fn build_global_string(text: Bytes, name: Name, builder: PositionedBuilder) -> Value {
    let bytes: Value = query!(LLVMConstStringInContext2(builder.function.context(), text, text.len(), false));
    let global: Value = ffi!(LLVMAddGlobalInAddressSpace(builder.module(), bytes.ty(), name, 0));
    let () = ffi!(LLVMSetInitializer(global, bytes));
    let () = ffi!(LLVMSetGlobalConstant(global, true));
    let () = ffi!(LLVMSetLinkage(global, LLVMLinkage::LLVMPrivateLinkage));
    let () = ffi!(LLVMSetUnnamedAddress(global, LLVMUnnamedAddr::LLVMGlobalUnnamedAddr));
    let () = ffi!(LLVMSetAlignment(global, 1));
    global
}

#[binding]
pub fn build_global_stringptr(text: Bytes, name: Name, builder: PositionedBuilder) -> Value {
    build_global_string(text, name, builder)
}

family! {
    #[binding]
    |build| (ty: Type, pointer: Value, indices: Array<Value>, name: Name, builder: Builder) -> Result<Value> {
        gep(ty, pointer, &indices)?;
        Ok(ffi!(build(builder, ty, pointer, indices, indices.count(), name)))
    }
    build_gep = LLVMBuildGEP2,
    build_in_bounds_gep = LLVMBuildInBoundsGEP2,
}

#[binding]
pub fn build_gep_with_no_wrap_flags(
    ty: Type,
    pointer: Value,
    indices: Array<Value>,
    flags: List<GEPNoWrapFlag>,
    name: Name,
    builder: Builder,
) -> Result<Value> {
    gep(ty, pointer, &indices)?;
    Ok(ffi!(LLVMBuildGEPWithNoWrapFlags(builder, ty, pointer, indices, indices.count(), name, mask(&flags))))
}

#[binding]
#[inline]
pub fn build_struct_gep(ty: Type, pointer: Value, index: u32, name: Name, builder: Builder) -> Result<Value> {
    struct_gep(ty, pointer, index)?;
    Ok(ffi!(LLVMBuildStructGEP2(builder, ty, pointer, index, name)))
}

#[binding]
pub fn build_ptrdiff(ty: Type, left: Value, right: Value, name: Name, builder: Builder) -> Result<Value> {
    fixed_stride(ty)?;
    same_type(left, right)?;
    cast(Op::PtrToInt, left, query!(LLVMInt64TypeInContext(ty.context())))?;
    Ok(ffi!(LLVMBuildPtrDiff2(builder, ty, left, right, name)))
}
