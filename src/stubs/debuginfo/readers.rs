//! Reading debug nodes.

use super::prelude::*;

#[binding]
pub fn llmetadata_null() -> Nullable<Metadata> {
    Nullable(None)
}

#[binding]
pub fn dwarf_constant(name: Bytes) -> Result<i64> {
    debug_keyword(&name).ok_or_else(|| misuse!(Bad_string, "LLVM knows no constant \"{name}\""))
}

#[binding]
pub fn get_metadata_kind(metadata: Metadata) -> Result<MetadataKind> {
    query!(LLVMGetMetadataKind(metadata))
}

#[binding]
pub fn di_node_get_tag(node: DiNode) -> u16 {
    query!(LLVMGetDINodeTag(node))
}

#[binding]
pub fn get_subprogram(function: Function) -> Option<Metadata> {
    query!(LLVMGetSubprogram(function))
}

#[binding]
pub fn instr_get_debug_loc(instruction: Instruction) -> Option<Metadata> {
    query!(LLVMInstructionGetDebugLoc(instruction))
}

#[binding]
pub fn di_subprogram_get_line(subprogram: DiSubprogram) -> u32 {
    query!(LLVMDISubprogramGetLine(subprogram))
}

#[binding]
pub fn di_scope_get_file(scope: Labelled<DiScope>) -> Option<Metadata> {
    query!(LLVMDIScopeGetFile(scope))
}

#[binding]
pub fn di_file_get_directory(file: Labelled<DiFile>) -> Bytes {
    Bytes::sized(|length| query!(LLVMDIFileGetDirectory(file, length)))
}

#[binding]
pub fn di_file_get_filename(file: Labelled<DiFile>) -> Bytes {
    Bytes::sized(|length| query!(LLVMDIFileGetFilename(file, length)))
}

#[binding]
pub fn di_file_get_source(file: Labelled<DiFile>) -> Bytes {
    Bytes::sized(|length| query!(LLVMDIFileGetSource(file, length)))
}

#[binding]
pub fn di_location_get_line(location: Labelled<DiLocation>) -> u32 {
    query!(LLVMDILocationGetLine(location))
}

#[binding]
pub fn di_location_get_column(location: Labelled<DiLocation>) -> u32 {
    query!(LLVMDILocationGetColumn(location))
}

#[binding]
pub fn di_location_get_scope(location: Labelled<DiLocation>) -> Nullable<Metadata> {
    query!(LLVMDILocationGetScope(location))
}

#[binding]
pub fn di_location_get_inlined_at(location: Labelled<DiLocation>) -> Option<Metadata> {
    query!(LLVMDILocationGetInlinedAt(location))
}

#[binding]
pub fn di_type_get_name(ty: DiType) -> Bytes {
    Bytes::sized(|length| query!(LLVMDITypeGetName(ty, length)))
}

#[binding]
pub fn di_type_get_size_in_bits(ty: DiType) -> u64 {
    query!(LLVMDITypeGetSizeInBits(ty))
}

#[binding]
pub fn di_type_get_offset_in_bits(ty: DiType) -> u64 {
    query!(LLVMDITypeGetOffsetInBits(ty))
}

#[binding]
pub fn di_type_get_align_in_bits(ty: DiType) -> u32 {
    query!(LLVMDITypeGetAlignInBits(ty))
}

#[binding]
pub fn di_type_get_line(ty: DiType) -> u32 {
    query!(LLVMDITypeGetLine(ty))
}

#[binding]
pub fn di_type_get_flags(ty: DiType) -> DiFlags {
    query!(LLVMDITypeGetFlags(ty))
}

#[binding]
pub fn di_variable_get_line(variable: DiVariable) -> u32 {
    query!(LLVMDIVariableGetLine(variable))
}

#[binding]
pub fn di_variable_get_file(variable: DiVariable) -> Option<Metadata> {
    query!(LLVMDIVariableGetFile(variable))
}

#[binding]
pub fn di_variable_get_scope(variable: DiVariable) -> Option<Metadata> {
    query!(LLVMDIVariableGetScope(variable))
}

#[binding]
pub fn di_global_variable_expression_get_variable(pair: DiGlobalVariableExpression) -> Option<Metadata> {
    query!(LLVMDIGlobalVariableExpressionGetVariable(pair))
}

#[binding]
pub fn di_global_variable_expression_get_expression(pair: DiGlobalVariableExpression) -> Option<Metadata> {
    query!(LLVMDIGlobalVariableExpressionGetExpression(pair))
}
