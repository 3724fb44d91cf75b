ocaml_module!("Llvm_remarks");

use crate::{
    engines::{
        remark_reader::{RemarkRow, parse_binary, parse_text},
        remarks,
    },
    lifetime::{buffer::Buffer, resource::Lease},
    stubs::prelude::*,
};

#[binding]
pub fn parse_yaml(buffer: Lease<Buffer>) -> Result<List<RemarkRow>> {
    parse_text(buffer.contents())
}

#[binding]
pub fn start_collecting(passes: Option<List<Text>>, context: Context) -> Result<()> {
    remarks::start(context, passes.as_ref().map(|names| &*names.0))
}

#[binding]
pub fn finish_collecting(context: Context) -> Result<List<RemarkRow>> {
    parse_text(&remarks::finish(context))
}

#[binding]
pub fn parse_bitstream(buffer: Lease<Buffer>) -> Result<List<RemarkRow>> {
    parse_binary(buffer.contents())
}
