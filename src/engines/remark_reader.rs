//! Reads optimisation remarks from YAML or from LLVM's binary format.

use super::Exception;
use crate::{guard::faults::attempt, ocaml::*, sys::*};
use llvm_sys::remarks::*;
use std::{
    ffi::{c_char, c_void},
    iter::successors,
};

const ERROR: Exception = c"Llvm_remarks.Error";

#[ocaml_name("Llvm_remarks.RemarkType.t")]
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

/// Copies remarks out of a parser.
struct Reader<'a> {
    /// The text being parsed, if it is YAML.
    yaml: &'a [u8],
}

impl Reader<'_> {
    /// LLVM gives a YAML string as it stands in the file, less any single quotes around it. This decodes it.
    fn text(&self, string: LLVMRemarkStringRef) -> Bytes {
        let (start, length): (*const c_char, u32) =
            (query!(LLVMRemarkStringGetData(string)), query!(LLVMRemarkStringGetLen(string)));
        let (at, length) = (start.addr().wrapping_sub(self.yaml.as_ptr().addr()), length as usize);
        let quoted = match self.yaml.split_at_checked(at) {
            Some(([.., b'\''], _)) => self.yaml.get(at - 1..at + length + 1),
            Some((_, rest @ [b'"', ..])) => rest.get(..length),
            _ => None,
        };
        match quoted {
            Some(quoted) => query!(ext::yaml_string(quoted.as_ptr().cast::<c_char>(), quoted.len())),
            // SAFETY: the string has that many bytes.
            None => unsafe { Bytes::copy(start, length) },
        }
    }

    fn place(&self, location: LLVMRemarkDebugLocRef) -> RemarkPlace {
        (!location.is_null()).then(|| {
            let file = self.text(query!(LLVMRemarkDebugLocGetSourceFilePath(location)));
            (
                file,
                query!(LLVMRemarkDebugLocGetSourceLine(location)),
                query!(LLVMRemarkDebugLocGetSourceColumn(location)),
            )
        })
    }

    fn argument(&self, argument: LLVMRemarkArgRef) -> RemarkArgument {
        let key = self.text(query!(LLVMRemarkArgGetKey(argument)));
        (
            key,
            self.text(query!(LLVMRemarkArgGetValue(argument))),
            self.place(query!(LLVMRemarkArgGetDebugLoc(argument))),
        )
    }

    fn remark(&self, entry: LLVMRemarkEntryRef) -> RemarkRow {
        let names = (
            self.text(query!(LLVMRemarkEntryGetPassName(entry))),
            self.text(query!(LLVMRemarkEntryGetRemarkName(entry))),
            self.text(query!(LLVMRemarkEntryGetFunctionName(entry))),
        );
        let hotness: u64 = query!(LLVMRemarkEntryGetHotness(entry));
        let count: u32 = query!(LLVMRemarkEntryGetNumArgs(entry));
        let first: LLVMRemarkArgRef = query!(LLVMRemarkEntryGetFirstArg(entry));
        let arguments = successors(Some(first), |&at| Some(query!(LLVMRemarkEntryGetNextArg(at, entry))));
        let arguments = List(arguments.take(count as usize).map(|at| self.argument(at)).collect());
        (kind(entry), names, self.place(query!(LLVMRemarkEntryGetDebugLoc(entry))), Int64(hotness as i64), arguments)
    }

    /// Reads every remark, and disposes `parser`.
    fn read(&self, parser: LLVMRemarkParserRef) -> Result<List<RemarkRow>> {
        let mut rows = vec![];
        let failure = loop {
            match attempt::<LLVMRemarkEntryRef>(|| query!(LLVMRemarkParserGetNext(parser))) {
                Err(reason) => break Some(reason),
                Ok(entry) if entry.is_null() => {
                    break bool::then(query!(LLVMRemarkParserHasError(parser)), || {
                        query!(LLVMRemarkParserGetErrorMessage(parser))
                    });
                }
                Ok(entry) => {
                    rows.push(self.remark(entry));
                    query!(LLVMRemarkEntryDispose(entry))
                }
            }
        };
        let () = query!(LLVMRemarkParserDispose(parser));
        failure.map_or(Ok(List(rows)), |reason| Err(Error::exception(ERROR, reason.0)))
    }
}

/// A compilation with nothing to remark on leaves an empty file, which LLVM's parsers reject.
fn parse(
    bytes: &[u8],
    reader: Reader,
    create: unsafe extern "C" fn(*const c_void, u64) -> LLVMRemarkParserRef,
) -> Result<List<RemarkRow>> {
    if bytes.trim_ascii().is_empty() {
        return Ok(List(vec![]));
    }
    reader.read(query!(create(bytes.as_ptr().cast::<c_void>(), bytes.len() as u64)))
}

pub fn parse_text(text: &[u8]) -> Result<List<RemarkRow>> {
    // LLVM sees the mark that ends a remark only if a newline follows.
    let yaml = [text, b"\n"].concat();
    parse(&yaml, Reader { yaml: &yaml }, LLVMRemarkParserCreateYAML)
}

pub fn parse_binary(bytes: &[u8]) -> Result<List<RemarkRow>> {
    parse(bytes, Reader { yaml: &[] }, LLVMRemarkParserCreateBitstream)
}
