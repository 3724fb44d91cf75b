//! Function, struct, array, vector and target extension types.

use crate::{checks::type_rules::*, stubs::prelude::*};

kinds! { Type:
    ArrayType = ("an array type", |t| t.id() == TypeId::Array),
    VectorType = ("a vector type", Type::is_vector),
    SequenceType = ("an array or vector type", |t| t.id() == TypeId::Array || t.is_vector(), |t| {
        t.is_pointer().then_some("a pointer does not say what it points to, so keep that type, or use llvm.classic")
    }),
    TargetExtType = ("a target extension type", is_target_ext_type),
}

family! {
    #[binding]
    |is_variadic| (result: Lenient<ResultType>, parameters: Array<Lenient<ParameterType>>) -> Type {
        query!(LLVMFunctionType(result, parameters, parameters.count(), is_variadic))
    }
    function_type = false,
    var_arg_function_type = true,
}

#[binding]
pub fn is_var_arg(ty: FunctionType) -> bool {
    query!(LLVMIsFunctionVarArg(ty))
}

#[binding]
pub fn return_type(ty: FunctionType) -> Type {
    query!(LLVMGetReturnType(ty))
}

#[binding]
pub fn param_types(ty: FunctionType) -> Array<Type> {
    ty.parameters().iter().copied().collect()
}

family! {
    #[binding]
    |packed| (context: Context, fields: Array<Lenient<FieldType>>) -> Type {
        query!(LLVMStructTypeInContext(context, fields, fields.count(), packed))
    }
    struct_type = false,
    packed_struct_type = true,
}

#[binding]
pub fn named_struct_type(context: Context, name: Name) -> Type {
    query!(LLVMStructCreateNamed(context, name))
}

#[binding]
pub fn struct_set_body(ty: StructType, fields: Array<Lenient<FieldType>>, packed: bool) -> Result<()> {
    let is_body = |types: &[Type]| types.iter().copied().eq(fields.iter().map(|field| field.0));
    if !is_opaque(ty) && is_body(ty.contained()) && is_packed(ty) == packed {
        return Ok(());
    }
    ensure!(!is_literal(ty), Bad_state, "this struct already has a body: {ty}");
    if let Some(why) = objection(query!(ext::check_body(ty, fields, fields.count()))) {
        return Err(misuse!(Operand_type, "{why}"));
    }
    // Constants, instructions and data layouts may have been made from the body that it has.
    ensure_liftable!(is_opaque(ty), ty, Bad_state, "this struct already has a body: {ty}");
    let early = ty.context().part(|early: &mut EarlyConstants| early.0.get(&*ty).cloned()).unwrap_or_default();
    for members in early {
        let listed = || members.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        ensure_types!(is_body(&members), ty, "expected the fields {}, as in a constant already made of {ty}", listed());
    }
    Ok(ffi!(LLVMStructSetBody(ty, fields, fields.count(), packed)))
}

#[binding]
pub fn type_by_name(module: Module, name: Name) -> Option<Type> {
    query!(LLVMGetTypeByName2(module.context(), name))
}

#[binding]
pub fn struct_name(ty: StructType) -> Option<Bytes> {
    let name: Bytes = query!(LLVMGetStructName(ty));
    (!name.is_empty()).then_some(name)
}

#[binding]
pub fn struct_element_types(ty: StructType) -> Array<Type> {
    super::types::subtypes(*ty)
}

#[binding]
pub fn struct_element_type(ty: StructType, index: u32) -> Result<Type> {
    ensure!(index < query!(LLVMCountStructElementTypes(ty)), Out_of_range, "there is no field {index} in {ty}");
    Ok(query!(LLVMStructGetTypeAtIndex(ty, index)))
}

family! {
    #[binding]
    |holds| (ty: StructType) -> bool { query!(holds(ty)) }
    is_packed = LLVMIsPackedStruct,
    is_opaque = LLVMIsOpaqueStruct,
    is_literal = LLVMIsLiteralStruct,
}

#[binding]
pub fn array_type(element: Lenient<StorableType>, length: u64) -> Type {
    query!(LLVMArrayType2(element, length))
}

#[binding]
pub fn array_length(ty: ArrayType) -> u64 {
    query!(LLVMGetArrayLength2(ty))
}

family! {
    #[binding]
    |get| (element: Lenient<LaneType>, size: i64) -> Result<Type> {
        let size = count_up_to("a size", size, MOST_FOLDED, element.0.context())?;
        Ok(query!(get(element, size)))
    }
    vector_type = LLVMVectorType,
    scalable_vector_type = LLVMScalableVectorType,
}

/// LLVM's release build answers for an array too.
#[binding]
pub fn vector_size(ty: Type) -> Result<u64> {
    if let Some(length) = ty.array_length() {
        return Ok(length);
    }
    let vector = VectorType::of(ty)?;
    let count: u32 = query!(LLVMGetVectorSize(vector));
    Ok(count.into())
}

#[binding]
pub fn element_type(ty: SequenceType) -> Type {
    query!(LLVMGetElementType(ty))
}

/// What LLVM takes for granted when it lays these types out, beyond what it checks.
fn missing_parameter(name: &[u8], types: &[Type], ints: &[u32]) -> Option<&'static str> {
    match (name, types, ints) {
        (b"riscv.vector.tuple", [field], [count]) if field.id() != TypeId::ScalableVector || *count == 0 => {
            Some("a scalable vector type and a count above 0")
        }
        (b"spirv.Type", ..) if ints.len() != 3 => Some("three integers"),
        (b"spirv.Padding" | b"dx.Padding", _, []) => Some("a size"),
        _ => None,
    }
}

#[binding]
pub fn target_ext_type(context: Context, name: Name, types: Array<Type>, ints: Array<u32>) -> Result<Type> {
    if let Some(why) = objection(query!(ext::check_target_type(name, types.count(), ints.as_ptr(), ints.count()))) {
        return Err(misuse!(Operand_type, "{why}"));
    }
    if let Some(wanted) = missing_parameter(&name, &types, &ints) {
        return Err(misuse!(Operand_type, "the target extension type {name} takes {wanted}"));
    }
    Ok(query!(LLVMTargetExtTypeInContext(context, name, types, types.count(), ints.as_ptr().cast_mut(), ints.count())))
}

#[binding]
pub fn is_target_ext_type(ty: Type) -> bool {
    ty.id() == TypeId::TargetExt
}

#[binding]
pub fn target_ext_type_name(ty: TargetExtType) -> Bytes {
    query!(LLVMGetTargetExtTypeName(ty))
}

#[binding]
pub fn target_ext_type_params(ty: TargetExtType) -> Array<Type> {
    let count: u32 = query!(LLVMGetTargetExtTypeNumTypeParams(ty));
    (0..count).map(|index| -> Type { query!(LLVMGetTargetExtTypeTypeParam(ty, index)) }).collect()
}

#[binding]
pub fn target_ext_type_int_params(ty: TargetExtType) -> Array<u32> {
    let count: u32 = query!(LLVMGetTargetExtTypeNumIntParams(ty));
    (0..count).map(|index| -> u32 { query!(LLVMGetTargetExtTypeIntParam(ty, index)) }).collect()
}
