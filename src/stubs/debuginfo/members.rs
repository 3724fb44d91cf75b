//! The fields, bases and properties of a composite type.

use super::prelude::*;

#[binding]
pub fn dibuild_create_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<LineOrColumn>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    offset_in_bits: Labelled<u64>,
    flags: DiFlags,
    ty: Labelled<TypeOrNull>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateMemberType(
        dib,
        scope,
        name,
        name.len(),
        file,
        line_number,
        size_in_bits,
        align_in_bits,
        offset_in_bits,
        flags,
        ty
    ))
}

#[binding]
pub fn dibuild_create_bit_field_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_num: Labelled<LineOrColumn>,
    size_in_bits: Labelled<u64>,
    offset_in_bits: Labelled<u64>,
    storage_offset_in_bits: Labelled<u64>,
    flags: DiFlags,
    ty: Labelled<TypeOrNull>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateBitFieldMemberType(
        dib,
        scope,
        name,
        name.len(),
        file,
        line_num,
        size_in_bits,
        offset_in_bits,
        storage_offset_in_bits,
        flags,
        ty
    ))
}

#[binding]
pub fn dibuild_create_static_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<LineOrColumn>,
    ty: Labelled<TypeOrNull>,
    flags: DiFlags,
    const_val: Labelled<Nullable<Constant>>,
    align_in_bits: Labelled<u32>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateStaticMemberType(
        dib,
        scope,
        name,
        name.len(),
        file,
        line_number,
        ty,
        flags,
        const_val,
        align_in_bits
    ))
}

#[binding]
pub fn dibuild_create_inheritance(
    dib: DiBuilder,
    ty: Labelled<Later<DiType>>,
    base_ty: Labelled<TypeOrNull>,
    base_offset: Labelled<u64>,
    vb_ptr_offset: Labelled<u32>,
    flags: DiFlags,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateInheritance(dib, ty, base_ty, base_offset, vb_ptr_offset, flags))
}

#[binding]
pub fn dibuild_create_objc_property(
    dib: DiBuilder,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<LineOrColumn>,
    getter_name: Labelled<Bytes>,
    setter_name: Labelled<Bytes>,
    attributes: Labelled<u32>,
    ty: Labelled<TypeOrNull>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateObjCProperty(
        dib,
        name,
        name.len(),
        file,
        line_number,
        getter_name,
        getter_name.len(),
        setter_name,
        setter_name.len(),
        attributes,
        ty
    ))
}

#[binding]
pub fn dibuild_create_objc_ivar(
    dib: DiBuilder,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<LineOrColumn>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    offset_in_bits: Labelled<u64>,
    flags: DiFlags,
    ty: Labelled<TypeOrNull>,
    property: Labelled<Nullable<Later<DiObjCProperty>>>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateObjCIVar(
        dib,
        name,
        name.len(),
        file,
        line_number,
        size_in_bits,
        align_in_bits,
        offset_in_bits,
        flags,
        ty,
        property
    ))
}
