//! LLVM's diagnostics. They are copied as they come and handed to OCaml once LLVM has returned, so no OCaml
//! code runs above LLVM's frames, and an error does not end the process.

use super::context::{self, Number, Status};
use crate::prelude::*;
use std::{collections::HashSet, ffi::c_void, io::Write};

variant! {
    #[doc(alias = "Llvm.DiagnosticSeverity.t")]
    #[llvm(LLVMDiagnosticSeverity)]
    pub enum Severity { Error = LLVMDSError, Warning = LLVMDSWarning, Remark = LLVMDSRemark, Note = LLVMDSNote }
}

pub type Diagnostic = (Severity, Bytes);
pub type Handler = Closure<Diagnostic, ()>;

#[derive(Default)]
pub struct Diagnostics {
    handler: Option<Handler>,
    waiting: Vec<Diagnostic>,
    warnings_given: HashSet<String>,
}

unsafe extern "C" {
    fn llvmrs_ext_on_diagnostic(
        context: LLVMContextRef,
        handler: extern "C" fn(LLVMDiagnosticInfoRef, *mut c_void),
        data: *mut c_void,
        only_enabled_remarks: bool,
    );
}

/// A user's handler hears every remark; the standard error, only those that an option asked for.
pub(super) fn install(context: Context, number: Number, has_handler: bool) {
    let handler = on_diagnostic as extern "C" fn(_, _);
    query!(llvmrs_ext_on_diagnostic(context, handler, usize::from(number) as *mut c_void, !has_handler))
}

pub fn handler(context: Context) -> Option<Handler> {
    context.state(|state| state.diagnostics.handler.clone())
}

pub fn set_handler(context: Context, handler: Option<Handler>) {
    install(context, context.number(), handler.is_some());
    context.state(|state| state.diagnostics.handler = handler);
}

extern "C" fn on_diagnostic(info: LLVMDiagnosticInfoRef, number: *mut c_void) {
    let number = number as Number;
    let severity: Result<Severity> = query!(LLVMGetDiagInfoSeverity(info));
    let diagnostic = (severity.unwrap_or(Severity::Note), query!(LLVMGetDiagInfoDescription(info)));
    context::state(number, |state| state.diagnostics.waiting.push(diagnostic));
    // Outside a long call it comes from a user's stub, which holds the runtime lock and expects no exception.
    if context::is_ready(number) {
        let unheard = context::state(number, |state| state.diagnostics.handler.is_none());
        if let Ok(Some(errors)) = deliver(number)
            && unheard
        {
            report(Severity::Error, &errors);
        }
    }
}

/// Gives a warning of ours, unless this context has had the same text. The user's handler runs with the context
/// busy, and may raise or collect, so the stub must be done with every `Name` and builder. It is not for a long call.
pub fn warn_once(context: Context, text: String) -> Result<()> {
    let number = context.number();
    if !context.state(|state| state.diagnostics.warnings_given.insert(text.clone())) {
        return Ok(());
    }
    context::occupy(number)?;
    context.state(|state| state.diagnostics.waiting.push((Severity::Warning, Bytes(text.into()))));
    let delivered = deliver(number);
    context::set_status(number, Status::Ready);
    delivered.map(drop)
}

pub fn report(severity: Severity, text: &[u8]) {
    let prefix = format!("{severity:?}: ").to_lowercase();
    // Nothing can be done about a closed standard error.
    let _ = std::io::stderr().write_all(&[prefix.as_bytes(), text, b"\n"].concat());
}

/// Hands the waiting diagnostics to the user's handler, or prints those that are not errors. Returns the errors.
pub(super) fn deliver(context: Number) -> Result<Option<Bytes>> {
    let (handler, waiting) = context::state(context, |state| {
        (state.diagnostics.handler.clone(), std::mem::take(&mut state.diagnostics.waiting))
    });
    let errors: Vec<_> = waiting.iter().filter(|(severity, _)| *severity == Severity::Error).collect();
    let lines: Vec<_> = errors.iter().map(|(_, text)| text.trim_ascii_end()).collect();
    let errors = (!lines.is_empty()).then(|| Bytes(lines.join(&b'\n')));
    for (severity, text) in waiting {
        match &handler {
            Some(handler) => handler.call((severity, text))?,
            None if severity == Severity::Error => {}
            None => report(severity, &text),
        }
    }
    Ok(errors)
}
