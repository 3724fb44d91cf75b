open Llvalue

let within = Mistake.within
let raws = Array.map raw

(* Compilers use a constant of the type void as the result of an expression that has none. *)
let filler name modern ty =
  within name @@ fun () ->
  view ty (modern (if Lltype.kind ty = Void then Llvm.struct_type (Lltype.context ty) [||] else Lltype.raw ty))

let const_null = filler "const_null" Llvm.const_null
let const_pointer_null = filler "const_pointer_null" Llvm.const_null
let undef = filler "undef" Llvm.undef
let poison = filler "poison" Llvm.poison

let const_int ty n =
  if n = 0 then filler "const_int" Llvm.const_null ty else plain [] (Llvm.const_int (Lltype.raw ty) n)

let is_zero v = Llvm.is_null (raw v)
let is_number v = match Llvm.classify_value (raw v) with ConstantInt | ConstantFP -> true | _ -> false

let const_array ty elements =
  within "const_array" @@ fun () ->
  let has_own_type = Array.for_all is_number elements && not (Array.for_all is_zero elements) in
  let ty = if has_own_type then type_of elements.(0) else ty in
  let retyped v =
    if is_zero v then const_null ty else if Llvm.is_undef (raw v) && type_of v != ty then undef ty else v
  in
  let array = Types.array_type ty (Array.length elements) and elements = Array.map retyped elements in
  Rules.expect_members array elements;
  view array (Llvm.const_array (Lltype.raw ty) (raws elements))

let const_named_struct ty fields =
  within "const_named_struct" @@ fun () ->
  if Lltype.kind ty = Struct && Array.for_all is_zero fields then const_null ty
  else (
    Rules.expect_members ty fields;
    view ty (Llvm.const_named_struct (Lltype.raw ty) (raws fields)))

let with_parts members result = view (Lltype.make (Llvm.type_of result) (Array.map type_of members)) result
let const_struct context fields = with_parts fields (Llvm.const_struct context (raws fields))
let const_packed_struct context fields = with_parts fields (Llvm.const_packed_struct context (raws fields))

let const_vector elements =
  within "const_vector" @@ fun () ->
  let result = Llvm.const_vector (raws elements) in
  let vector = with_parts [| elements.(0) |] result in
  Rules.expect_members (type_of vector) elements;
  vector

let const_element aggregate i =
  let element whole =
    match Llvm.aggregate_element whole i with
    | Some element -> element
    | None -> Mistake.refuse Out_of_range "the index %d is out of range for %s" i (Rules.describe aggregate)
  in
  Operations.extract "const_element" element aggregate [ Some i ]

let const_inline_asm ty code constraints side_effects align_stack =
  let asm = Llvm.const_inline_asm (Lltype.raw ty) code constraints side_effects align_stack in
  view (Lltype.pointer ty) asm

let const_mul = Operations.multiply "const_mul" Llvm.const_mul
let const_gep = Operations.gep "const_gep" Llvm.const_gep
let const_in_bounds_gep = Operations.gep "const_in_bounds_gep" Llvm.const_in_bounds_gep
let const_icmp predicate = Operations.compare "const_icmp" predicate Llvm.const_icmp
let const_select = Operations.select "const_select" Llvm.const_select
let const_shufflevector = Operations.shuffle "const_shufflevector" Llvm.const_shufflevector
let path indices = List.map Option.some (Array.to_list indices)

let const_extractelement vector index =
  Operations.extract "const_extractelement" (fun v -> Llvm.const_extractelement v (raw index)) vector [ None ]

let const_insertelement vector element index =
  Operations.insert "const_insertelement" (fun v e -> Llvm.const_insertelement v e (raw index)) vector element [ None ]

let const_extractvalue aggregate indices =
  Operations.extract "const_extractvalue" (fun a -> Llvm.const_extractvalue a indices) aggregate (path indices)

let const_insertvalue aggregate member indices =
  Operations.insert "const_insertvalue" (fun a m -> Llvm.const_insertvalue a m indices) aggregate member (path indices)

let const_intcast v ty ~is_signed =
  Operations.cast "const_intcast" (fun v ty -> Llvm.const_intcast v ty ~is_signed) v ty

let const_trunc = Operations.cast "const_trunc" Llvm.const_trunc
let const_sext = Operations.cast "const_sext" Llvm.const_sext
let const_zext = Operations.cast "const_zext" Llvm.const_zext
let const_fptrunc = Operations.cast "const_fptrunc" Llvm.const_fptrunc
let const_fpext = Operations.cast "const_fpext" Llvm.const_fpext
let const_uitofp = Operations.cast "const_uitofp" Llvm.const_uitofp
let const_sitofp = Operations.cast "const_sitofp" Llvm.const_sitofp
let const_fptoui = Operations.cast "const_fptoui" Llvm.const_fptoui
let const_fptosi = Operations.cast "const_fptosi" Llvm.const_fptosi
let const_ptrtoint = Operations.cast "const_ptrtoint" Llvm.const_ptrtoint
let const_inttoptr = Operations.cast "const_inttoptr" Llvm.const_inttoptr
let const_bitcast = Operations.cast "const_bitcast" Llvm.const_bitcast
let const_zext_or_bitcast = Operations.cast "const_zext_or_bitcast" Llvm.const_zext_or_bitcast
let const_sext_or_bitcast = Operations.cast "const_sext_or_bitcast" Llvm.const_sext_or_bitcast
let const_trunc_or_bitcast = Operations.cast "const_trunc_or_bitcast" Llvm.const_trunc_or_bitcast
let const_pointercast = Operations.cast "const_pointercast" Llvm.const_pointercast
let const_fpcast = Operations.cast "const_fpcast" Llvm.const_fpcast
