use crate::{checks::indexing, stubs::prelude::*};

#[binding]
pub fn build_extractelement(vector: Value, index: Value, name: Name, builder: Builder) -> Result<Value> {
    indexing::extract_element(vector, index)?;
    Ok(ffi!(LLVMBuildExtractElement(builder, vector, index, name)))
}

#[binding]
pub fn build_insertelement(vector: Value, element: Value, index: Value, name: Name, builder: Builder) -> Result<Value> {
    indexing::insert_element(vector, element, index)?;
    Ok(ffi!(LLVMBuildInsertElement(builder, vector, element, index, name)))
}

#[binding]
pub fn build_shufflevector(first: Value, second: Value, mask: Value, name: Name, builder: Builder) -> Result<Value> {
    indexing::shuffle(first, second, mask)?;
    Ok(ffi!(LLVMBuildShuffleVector(builder, first, second, mask, name)))
}

#[binding]
pub fn build_extractvalue(aggregate: Value, index: u32, name: Name, builder: Builder) -> Result<Value> {
    indexing::member(aggregate.ty(), index)?;
    Ok(ffi!(LLVMBuildExtractValue(builder, aggregate, index, name)))
}

#[binding]
pub fn build_insertvalue(aggregate: Value, member: Value, index: u32, name: Name, builder: Builder) -> Result<Value> {
    indexing::insert_member(aggregate, member, index)?;
    Ok(ffi!(LLVMBuildInsertValue(builder, aggregate, member, index, name)))
}
