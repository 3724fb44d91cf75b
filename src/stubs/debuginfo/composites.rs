//! Structures, unions, classes and their members.

use super::prelude::*;

/// The argument cannot be left out, so programs pass `C89`, which has no run time, to mean none.
fn runtime_number(language: DWARFSourceLanguageKind) -> u32 {
    if language == DWARFSourceLanguageKind::C89 {
        return 0;
    }
    let name = format!("DW_LANG_{}", format!("{language:?}").trim_start_matches("LLVM"));
    debug_keyword(name.as_bytes()).expect("LLVM knows the languages of its C API") as u32
}

pub fn dibuild_create_struct_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    flags: DiFlags,
    derived_from: Labelled<TypeOrNull>,
    elements: Labelled<DiNodes>,
    language: DWARFSourceLanguageKind,
    vtable_holder: Labelled<TypeOrNull>,
    unique_id: Labelled<Bytes>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateStructType(
        dib,
        scope,
        name,
        name.len(),
        file,
        line_number,
        size_in_bits,
        align_in_bits,
        flags,
        derived_from,
        elements,
        elements.count(),
        runtime_number(language),
        vtable_holder,
        unique_id,
        unique_id.len()
    ))
}

pub fn dibuild_create_union_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    flags: DiFlags,
    elements: Labelled<DiNodes>,
    run_time_language: Labelled<u16>,
    unique_id: Labelled<Bytes>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateUnionType(
        dib,
        scope,
        name,
        name.len(),
        file,
        line_number,
        size_in_bits,
        align_in_bits,
        flags,
        elements,
        elements.count(),
        u32::from(run_time_language),
        unique_id,
        unique_id.len()
    ))
}

pub fn dibuild_create_class_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    offset_in_bits: Labelled<u64>,
    flags: DiFlags,
    derived_from: Labelled<TypeOrNull>,
    elements: Labelled<DiNodes>,
    vtable_holder: Labelled<TypeOrNull>,
    template_params_node: Labelled<Nullable<Later<NodeTuple>>>,
    unique_identifier: Labelled<Bytes>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateClassType(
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
        derived_from,
        elements,
        elements.count(),
        vtable_holder,
        template_params_node,
        unique_identifier,
        unique_identifier.len()
    ))
}

pub fn dibuild_create_forward_decl(
    dib: DiBuilder,
    tag: Labelled<u16>,
    name: Labelled<Bytes>,
    scope: Labelled<ScopeOrNull>,
    file: Labelled<FileOrNull>,
    line: Labelled<u32>,
    runtime_lang: Labelled<u16>,
    size_in_bits: Labelled<u64>,
    align_in_bits: Labelled<u32>,
    unique_identifier: Labelled<Bytes>,
) -> Metadata {
    ffi!(LLVMDIBuilderCreateForwardDecl(
        dib,
        u32::from(tag),
        name,
        name.len(),
        scope,
        file,
        line,
        u32::from(runtime_lang),
        size_in_bits,
        align_in_bits,
        unique_identifier,
        unique_identifier.len()
    ))
}

pub fn dibuild_create_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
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

pub fn dibuild_create_bit_field_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_num: Labelled<u32>,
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

pub fn dibuild_create_static_member_type(
    dib: DiBuilder,
    scope: Labelled<ScopeOrNull>,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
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

pub fn dibuild_create_objc_property(
    dib: DiBuilder,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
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

pub fn dibuild_create_objc_ivar(
    dib: DiBuilder,
    name: Labelled<Bytes>,
    file: Labelled<FileOrNull>,
    line_number: Labelled<u32>,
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
