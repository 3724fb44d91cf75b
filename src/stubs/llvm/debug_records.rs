//! Reading debug records and source locations.

use crate::{ir::node_kinds::*, lifetime::local_scopes::DiScope, stubs::prelude::*};
use llvm_sys::debuginfo::*;
use std::iter::successors;

kinds! { Value:
    Located = ("an instruction, a function or a global variable", |v| {
        matches!(v.id(), ValueId::Instruction | ValueId::Function | ValueId::GlobalVariable)
    }),
}

/// A file and a line.
pub(crate) type Source = (Option<Metadata>, u32);

/// The file and line of a value. The C functions for these trust the class of each node on the way, which unverified
/// IR and open forward references do not deserve.
pub(crate) fn source(value: Located) -> Option<Source> {
    if value.id() == ValueId::Instruction {
        let location: Option<Metadata> = query!(LLVMInstructionGetDebugLoc(value));
        return DiLocation::cast(location?).map(source_at);
    }
    let node: Option<Metadata> = query!(ext::global_debug_node(value));
    if let Some(subprogram) = DiSubprogram::cast(node?) {
        return Some((query!(LLVMDIScopeGetFile(subprogram)), query!(LLVMDISubprogramGetLine(subprogram))));
    }
    let variable = DiVariable::cast(DiGlobalVariableExpression::cast(node?)?.operands().next()??)?;
    Some((query!(LLVMDIVariableGetFile(variable)), query!(LLVMDIVariableGetLine(variable))))
}

pub(crate) fn source_at(location: DiLocation) -> Source {
    let scope: Option<Metadata> = query!(LLVMDILocationGetScope(location));
    let file = scope.and_then(DiScope::cast).and_then(|scope| query!(LLVMDIScopeGetFile(scope)));
    (file, query!(LLVMDILocationGetLine(location)))
}

family! {
    #[binding]
    |read| (value: Located) -> Bytes {
        let file = source(value).and_then(|(file, _)| DiFile::cast(file?));
        file.map(|file| Bytes::sized(|length| query!(read(file, length)))).unwrap_or_default()
    }
    debug_loc_directory = LLVMDIFileGetDirectory,
    debug_loc_filename = LLVMDIFileGetFilename,
}

#[binding]
pub fn debug_loc_line(value: Located) -> u32 {
    source(value).map_or(0, |(_, line)| line)
}

#[binding]
pub fn debug_loc_column(instruction: Instruction) -> u32 {
    query!(LLVMGetDebugLocColumn(instruction))
}

variant! {
    #[ocaml_name("Llvm.DbgRecordKind.t")]
    #[llvm(LLVMDbgRecordKind)]
    pub enum DbgRecordKind {
        Label = LLVMDbgRecordLabel,
        Declare = LLVMDbgRecordDeclare,
        Value = LLVMDbgRecordValue,
        Assign = LLVMDbgRecordAssign,
        DeclareValue,
    }
}

#[binding]
pub fn dbg_record_kind(record: DbgRecord) -> Result<DbgRecordKind> {
    if query!(ext::record_is_declare_value(record)) {
        return Ok(DbgRecordKind::DeclareValue);
    }
    query!(LLVMDbgRecordGetKind(record))
}

#[binding]
pub fn dbg_records(instruction: Instruction) -> Array<DbgRecord> {
    successors(first_dbg_record(instruction), |record| next_dbg_record(*record)).collect()
}

family! {
    #[binding]
    |is_last| (instruction: Instruction) -> Option<DbgRecord> { query!(ext::outer_record(instruction, is_last)) }
    first_dbg_record = false,
    last_dbg_record = true,
}

family! {
    #[binding]
    |is_next| (record: DbgRecord) -> Option<DbgRecord> { query!(ext::adjacent_record(record, is_next)) }
    next_dbg_record = true,
    previous_dbg_record = false,
}

#[binding]
pub fn dbg_record_location(record: DbgRecord) -> Nullable<Metadata> {
    query!(LLVMDbgRecordGetDebugLoc(record))
}

fn ensure_label(record: DbgRecord, is_wanted: bool) -> Result<()> {
    let subject = if is_wanted { "a label" } else { "a variable" };
    let is_label = dbg_record_kind(record)? == DbgRecordKind::Label;
    ensure!(
        is_label == is_wanted,
        Wrong_kind,
        "expected the record of {subject}, got {}",
        string_of_lldbgrecord(record)
    );
    Ok(())
}

family! {
    #[binding]
    |(of_label, read)| (record: DbgRecord) -> Result<Nullable<Metadata>> {
        ensure_label(record, of_label)?;
        Ok(query!(read(record)))
    }
    dbg_record_label = (true, ext::record_label),
    dbg_record_variable = (false, LLVMDbgVariableRecordGetVariable),
    dbg_record_expression = (false, LLVMDbgVariableRecordGetExpression),
}

#[binding]
pub fn dbg_record_values(record: DbgRecord) -> Result<Array<Value>> {
    ensure_label(record, false)?;
    let value = |index: u32| -> Option<Value> { query!(LLVMDbgVariableRecordGetValue(record, index)) };
    Ok((0..query!(ext::record_value_count(record))).filter_map(value).collect())
}

#[binding]
pub fn string_of_lldbgrecord(record: DbgRecord) -> Bytes {
    describe::Printed::Record(record).with(|| query!(ext::print_record(record)))
}
