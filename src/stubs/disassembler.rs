use crate::{
    backend::{Exception, target::Target},
    prelude::*,
    runtime::{
        collected::{Collectable, Collected},
        exclusive::Exclusive,
        long_call::attempt,
    },
};
use llvm_sys::disassembler::*;
use std::{
    ffi::{c_char, c_void},
    ptr::null_mut,
};

const ERROR: Exception = c"Llvm_disassembler.Error";

#[doc(alias = "Llvm_disassembler.Style.t")]
#[derive(Clone, Copy, PartialEq)]
pub enum DisassemblyStyle {
    Markup,
    HexImmediates,
    AlternateSyntax,
    Comments,
    Latency,
    Color,
}

impl DisassemblyStyle {
    fn bit(self) -> u64 {
        match self {
            Self::Markup => LLVMDisassembler_Option_UseMarkup,
            Self::HexImmediates => LLVMDisassembler_Option_PrintImmHex,
            Self::AlternateSyntax => LLVMDisassembler_Option_AsmPrinterVariant,
            Self::Comments => LLVMDisassembler_Option_SetInstrComments,
            Self::Latency => LLVMDisassembler_Option_PrintLatency,
            Self::Color => LLVMDisassembler_Option_Color,
        }
    }
}

#[doc(alias = "Llvm_disassembler.lldisassembler")]
pub struct Disassembler {
    raw: LLVMDisasmContextRef,
    busy: Exclusive,
}

// SAFETY: whatever uses it has its turn.
unsafe impl Send for Disassembler {}
// SAFETY: as above.
unsafe impl Sync for Disassembler {}

impl Collectable for Disassembler {
    const BYTES: usize = 1 << 15;
    fn pointer(&self) -> *mut c_void {
        self.raw.cast()
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        query!(LLVMDisasmDispose(self.raw))
    }
}

pub fn create(
    cpu: Optional<Text>,
    features: Optional<Text>,
    styles: Optional<List<DisassemblyStyle>>,
    triple: Text,
) -> Result<Collected<Disassembler>> {
    let (cpu, features) = (cpu.unwrap_or_default(), features.unwrap_or_default());
    Target::for_triple(&triple, ERROR)?.ensure_supports(&triple, &cpu, &features, ERROR)?;
    let no_symbols = null_mut::<c_void>();
    let raw: LLVMDisasmContextRef =
        attempt(|| query!(LLVMCreateDisasmCPUFeatures(triple, cpu, features, no_symbols, 0, None, None)))
            .map_err(|reason| Error::exception(ERROR, reason.0))?;
    if raw.is_null() {
        return Err(Error::exception(ERROR, format!("there is no disassembler for {triple}")));
    }
    let disassembler = Collected::new(Disassembler { raw, busy: Exclusive::default() });
    let bits = styles.iter().flat_map(|styles| &styles.0).fold(0, |bits, style| bits | style.bit());
    let set = |bits: u64| -> bool { query!(LLVMSetDisasmOptions(raw, bits)) };
    // Changing the syntax makes a new printer, which would forget the other styles.
    let syntax = bits & DisassemblyStyle::AlternateSyntax.bit();
    if !(set(syntax) && set(bits & !syntax)) {
        return Err(Error::exception(ERROR, format!("{triple} has only one syntax")));
    }
    Ok(disassembler)
}

/// An OCaml string that is not copied, as decoding one instruction must not cost all of the code.
#[doc(alias = "string")]
pub struct MachineCode(&'static [u8]);

impl FromOCaml for MachineCode {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(input.bytes()))
    }
}

/// The instruction's size and text.
pub fn instruction_at(
    address: Int64,
    code: MachineCode,
    offset: usize,
    disassembler: Collected<Disassembler>,
) -> Result<Option<(usize, Bytes)>> {
    let length = code.0.len();
    let rest =
        code.0.get(offset..).ok_or_else(|| misuse!(Out_of_range, "{offset} is past the code's {length} bytes"))?;
    let _turn = disassembler.busy.take("disassembler")?;
    let mut text = vec![0u8; 256];
    while !rest.is_empty() {
        let (bytes, out, room) = (rest.as_ptr().cast_mut(), text.as_mut_ptr().cast::<c_char>(), text.len());
        let size: usize = attempt(|| {
            query!(LLVMDisasmInstruction(disassembler.raw, bytes, rest.len() as u64, address.0 as u64, out, room))
        })
        .map_err(|reason| Error::exception(ERROR, reason.0))?;
        let written = Text::up_to_nul(&text);
        match size {
            0 => break,
            // LLVM cuts the text to fit, and a table of branches can be any length.
            _ if written.len() + 1 == room => text.resize(2 * room, 0),
            _ => return Ok(Some((size, Bytes(written.trim_ascii().into())))),
        }
    }
    Ok(None)
}
