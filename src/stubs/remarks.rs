use super::llvm::memory_buffer::Buffer;
use crate::{
    backend::Exception,
    prelude::*,
    runtime::{long_call::attempt, resource::Lease},
};
use llvm_sys::remarks::*;
use std::{ffi::c_void, iter::successors};

const ERROR: Exception = c"Llvm_remarks.Error";

#[doc(alias = "Llvm_remarks.RemarkType.t")]
pub enum RemarkType {
    Unknown,
    Passed,
    Missed,
    Analysis,
    AnalysisFPCommute,
    AnalysisAliasing,
    Failure,
}

/// `variant!` cannot be used, as the C enum has no `Debug`.
fn kind(entry: LLVMRemarkEntryRef) -> RemarkType {
    // SAFETY: a live entry.
    match unsafe { LLVMRemarkEntryGetType(entry) } {
        LLVMRemarkType::LLVMRemarkTypeUnknown => RemarkType::Unknown,
        LLVMRemarkType::LLVMRemarkTypePassed => RemarkType::Passed,
        LLVMRemarkType::LLVMRemarkTypeMissed => RemarkType::Missed,
        LLVMRemarkType::LLVMRemarkTypeAnalysis => RemarkType::Analysis,
        LLVMRemarkType::LLVMRemarkTypeAnalysisFPCommute => RemarkType::AnalysisFPCommute,
        LLVMRemarkType::LLVMRemarkTypeAnalysisAliasing => RemarkType::AnalysisAliasing,
        LLVMRemarkType::LLVMRemarkTypeFailure => RemarkType::Failure,
    }
}

/// A file, a line and a column.
pub type RemarkPlace = Option<(Bytes, u32, u32)>;
/// A key, a value and a place.
pub type RemarkArgument = (Bytes, Bytes, RemarkPlace);
/// Its kind; the names of its pass, itself and its function; its place, hotness and arguments.
pub type RemarkRow = (RemarkType, (Bytes, Bytes, Bytes), RemarkPlace, Int64, List<RemarkArgument>);

fn text(string: LLVMRemarkStringRef) -> Bytes {
    let length: u32 = query!(LLVMRemarkStringGetLen(string));
    // SAFETY: the string has that many bytes.
    unsafe { Bytes::copy(LLVMRemarkStringGetData(string), length as usize) }
}

fn place(location: LLVMRemarkDebugLocRef) -> RemarkPlace {
    (!location.is_null()).then(|| {
        let file = text(query!(LLVMRemarkDebugLocGetSourceFilePath(location)));
        (file, query!(LLVMRemarkDebugLocGetSourceLine(location)), query!(LLVMRemarkDebugLocGetSourceColumn(location)))
    })
}

fn argument(argument: LLVMRemarkArgRef) -> RemarkArgument {
    let (key, value) = (text(query!(LLVMRemarkArgGetKey(argument))), text(query!(LLVMRemarkArgGetValue(argument))));
    (key, value, place(query!(LLVMRemarkArgGetDebugLoc(argument))))
}

fn remark(entry: LLVMRemarkEntryRef) -> RemarkRow {
    let names = (
        text(query!(LLVMRemarkEntryGetPassName(entry))),
        text(query!(LLVMRemarkEntryGetRemarkName(entry))),
        text(query!(LLVMRemarkEntryGetFunctionName(entry))),
    );
    let hotness: u64 = query!(LLVMRemarkEntryGetHotness(entry));
    let count: u32 = query!(LLVMRemarkEntryGetNumArgs(entry));
    let first: LLVMRemarkArgRef = query!(LLVMRemarkEntryGetFirstArg(entry));
    let arguments = successors(Some(first), |&at| Some(query!(LLVMRemarkEntryGetNextArg(at, entry))));
    let arguments = List(arguments.take(count as usize).map(argument).collect());
    (kind(entry), names, place(query!(LLVMRemarkEntryGetDebugLoc(entry))), Int64(hotness as i64), arguments)
}

fn remarks(parser: LLVMRemarkParserRef) -> Result<List<RemarkRow>> {
    let mut rows = vec![];
    loop {
        let entry: LLVMRemarkEntryRef =
            attempt(|| query!(LLVMRemarkParserGetNext(parser))).map_err(|reason| Error::exception(ERROR, reason.0))?;
        if entry.is_null() {
            break;
        }
        rows.push(remark(entry));
        let () = query!(LLVMRemarkEntryDispose(entry));
    }
    if query!(LLVMRemarkParserHasError(parser)) {
        let message: Bytes = query!(LLVMRemarkParserGetErrorMessage(parser));
        return Err(Error::exception(ERROR, message.0));
    }
    Ok(List(rows))
}

family! {
    |create| (buffer: Lease<Buffer>) -> Result<List<RemarkRow>> {
        let bytes = buffer.contents();
        // A compilation with nothing to remark on leaves an empty file, which LLVM's parsers reject.
        if bytes.trim_ascii().is_empty() {
            return Ok(List(vec![]));
        }
        let parser: LLVMRemarkParserRef = query!(create(bytes.as_ptr().cast::<c_void>(), bytes.len() as u64));
        let rows = remarks(parser);
        let () = query!(LLVMRemarkParserDispose(parser));
        rows
    }
    parse_yaml = LLVMRemarkParserCreateYAML,
    parse_bitstream = LLVMRemarkParserCreateBitstream,
}
