use crate::{checks::indexing, stubs::prelude::*};

#[binding]
pub fn build_extractelement(vector: Value, index: Value, name: Name, builder: Builder) -> Result<Value> {
    if let Some(member) = indexing::member_as_lane(vector, index) {
        return Ok(member);
    }
    indexing::extract_element(&[vector, index])
        .build(builder, |b| ffi!(LLVMBuildExtractElement(b, vector, index, name)))
}

#[binding]
pub fn build_insertelement(vector: Value, element: Value, index: Value, name: Name, builder: Builder) -> Result<Value> {
    indexing::insert_element(&[vector, element, index])
        .build(builder, |b| ffi!(LLVMBuildInsertElement(b, vector, element, index, name)))
}

#[binding]
pub fn build_shufflevector(first: Value, second: Value, mask: Value, name: Name, builder: Builder) -> Result<Value> {
    indexing::shuffle(&[first, second, mask])?
        .build(builder, |b| ffi!(LLVMBuildShuffleVector(b, first, second, mask, name)))
}

#[binding]
pub fn build_extractvalue(aggregate: Value, index: u32, name: Name, builder: Builder) -> Result<Value> {
    indexing::member(aggregate.ty(), index)?;
    Ok(ffi!(LLVMBuildExtractValue(builder, aggregate, index, name)))
}

#[binding]
pub fn build_insertvalue(aggregate: Value, member: Value, index: u32, name: Name, builder: Builder) -> Result<Value> {
    indexing::insert_member(&[aggregate, member], index)?
        .build(builder, |b| ffi!(LLVMBuildInsertValue(b, aggregate, member, index, name)))
}
