include Passes.Llvm_target

module DataLayout = struct
  include DataLayout

  let intptr_type context layout = Lltype.recover (intptr_type context layout)
  let qualified_intptr_type context space layout = Lltype.recover (qualified_intptr_type context space layout)
  let preferred_align_of_global global = preferred_align_of_global (Llvalue.raw global)
  let size_in_bits ty = size_in_bits (Lltype.raw ty)
  let store_size ty = store_size (Lltype.raw ty)
  let abi_size ty = abi_size (Lltype.raw ty)
  let abi_align ty = abi_align (Lltype.raw ty)
  let stack_align ty = stack_align (Lltype.raw ty)
  let preferred_align ty = preferred_align (Lltype.raw ty)
  let element_at_offset ty = element_at_offset (Lltype.raw ty)
  let offset_of_element ty = offset_of_element (Lltype.raw ty)
end
