let to_modern_value = Llvalue.raw
let to_modern_type = Lltype.raw

let of_modern_type ty =
  Mistake.within "Llvm_convert.of_modern_type" @@ fun () ->
  let recovered = Lltype.recover ty in
  Lltype.check recovered;
  recovered

let of_modern_value ?ty v =
  Mistake.within "Llvm_convert.of_modern_value" @@ fun () ->
  match ty with
  | None -> Llvalue.recover v
  | Some ty when Lltype.raw ty = Llvm.type_of v -> Llvalue.view ty v
  | Some ty ->
    Mistake.refuse Operand_type "%s cannot have the type %s" (Rules.describe (Llvalue.recover v)) (Lltype.to_string ty)
