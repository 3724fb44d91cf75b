let describe v =
  let raw = Llvalue.raw v and ty = Lltype.to_string (Llvalue.type_of v) in
  let modern_type = Llvm.string_of_lltype (Llvm.type_of raw) ^ " " in
  match (Llvm.value_name raw, Llvm.is_constant raw) with
  | "", false -> "an unnamed " ^ ty
  | "", true ->
    let text = Llvm.string_of_llvalue raw and skipped = String.length modern_type in
    if String.starts_with ~prefix:modern_type text then
      ty ^ " " ^ String.sub text skipped (String.length text - skipped)
    else text
  | name, is_global -> Printf.sprintf "%s %s%s" ty (if is_global then "@" else "%") name

let expect role ty v =
  let actual = Llvalue.old_type v in
  (* The modern call names a mix of contexts for what it is. *)
  let is_checked () = Llvm.type_checks (Lltype.context ty) && Lltype.context ty = Lltype.context actual in
  if (not (Lltype.agree ty actual)) && is_checked () then
    Mistake.refuse Operand_type "%s must have the type %s, but is %s; LLVM_OCAML_TYPE_CHECKS=off lets this through"
      role (Lltype.to_string ty) (describe v)

let expect_numbered role i ty v = if Llvalue.old_type v != ty then expect (Printf.sprintf "%s %d" role i) ty v

let expect_members aggregate =
  Array.iteri (fun i v -> Option.iter (fun ty -> expect_numbered "element" i ty v) (Lltype.member aggregate (Some i)))

let pointee_of culprit ty =
  match Lltype.pointee ty with
  | Some pointee -> pointee
  | None when Lltype.is_unknown ty ->
    Mistake.refuse Operand_type
      "what %s points to is not known, as it comes from parsed, optimised or modern IR; say so with build_bitcast or \
       const_bitcast, or declare its function with declare_function"
      (culprit ())
  | None -> Mistake.refuse Operand_type "expected a pointer, got %s" (culprit ())

let pointee ty = pointee_of (fun () -> Lltype.to_string ty) ty

let target p =
  let ty = Llvalue.old_type p in
  pointee_of (fun () -> describe p) (if Lltype.kind ty = Vector then (Lltype.parts ty).(0) else ty)
