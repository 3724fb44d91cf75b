ocaml_module!("Llvm_disassembler");

use crate::{
    engines::{
        Exception,
        target::{Target, normalised},
    },
    guard::faults::attempt,
    lifetime::busy::BusyFlag,
    ocaml::collected::{Collectable, Collected},
    stubs::prelude::*,
};
use llvm_sys::disassembler::*;
use std::ffi::{c_char, c_void};

const ERROR: Exception = c"Llvm_disassembler.Error";

#[ocaml_name("Llvm_disassembler.Style.t")]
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

#[ocaml_name("Llvm_disassembler.lldisassembler")]
pub struct Disassembler {
    raw: *mut c_void,
    busy: BusyFlag,
}

// SAFETY: whatever uses it holds its busy flag.
unsafe impl Send for Disassembler {}
// SAFETY: as above.
unsafe impl Sync for Disassembler {}

impl Collectable for Disassembler {
    const BYTES: usize = 1 << 15;
    fn pointer(&self) -> *mut c_void {
        self.raw
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        query!(ext::decoder_dispose(self.raw))
    }
}

#[binding]
pub fn create(
    cpu: Optional<Text>,
    features: Optional<Text>,
    styles: Optional<List<DisassemblyStyle>>,
    triple: Text,
) -> Result<Collected<Disassembler>> {
    let (cpu, features) = (cpu.unwrap_or_default(), features.unwrap_or_default());
    let normal = normalised(&triple);
    let target = Target::for_triple(&normal, ERROR)?.ensure_supports(&normal, &cpu, &features, ERROR)?;
    let with_styles = |bits: u64| -> Result<Option<Disassembler>> {
        let raw: *mut c_void = attempt(|| query!(ext::decoder_create(target, normal, cpu, features, bits)))
            .map_err(|reason| Error::exception(ERROR, reason.0))?;
        Ok((!raw.is_null()).then(|| Disassembler { raw, busy: BusyFlag::default() }))
    };
    match with_styles(styles.iter().flat_map(|styles| &styles.0).fold(0, |bits, style| bits | style.bit()))? {
        Some(disassembler) => Ok(Collected::new(disassembler)),
        None if with_styles(0)?.is_some() => Err(Error::exception(ERROR, format!("{triple} has only one syntax"))),
        None => Err(Error::exception(ERROR, format!("there is no disassembler for {triple}"))),
    }
}

/// An OCaml string that is not copied, as decoding one instruction must not cost all of the code.
#[ocaml_name("string")]
pub struct MachineCode(&'static [u8]);

impl FromOCaml for MachineCode {
    fn from_ocaml(input: Input, _: &mut Call) -> Result<Self> {
        Ok(Self(input.bytes()))
    }
}

/// The instruction's size and text.
#[binding]
pub fn instruction_at(
    address: Int64,
    code: MachineCode,
    offset: usize,
    disassembler: Collected<Disassembler>,
) -> Result<Option<(usize, Bytes)>> {
    let length = code.0.len();
    let rest =
        code.0.get(offset..).ok_or_else(|| misuse!(Out_of_range, "{offset} is past the code's {length} bytes"))?;
    let _claim = disassembler.busy.take("disassembler")?;
    if rest.is_empty() {
        return Ok(None);
    }
    let (mut size, address) = (0u64, address.0 as u64);
    let text: *mut c_char =
        attempt(|| query!(ext::decode(disassembler.raw, rest.as_ptr(), rest.len(), address, &raw mut size)))
            .map_err(|reason| Error::exception(ERROR, reason.0))?;
    let text = (!text.is_null()).then(|| Bytes::take(text));
    Ok(text.filter(|_| size > 0).map(|text| (size as usize, Bytes(text.trim_ascii().into()))))
}
