open Llvalue

let within = Mistake.within

(* What LLVM 14 made of a cast that today's checks refuse: it folded before it looked at the kind of cast. *)
let folded v ty =
  let from = Llvm.type_of (raw v) and target = Lltype.raw ty in
  let is_integer ty = Llvm.classify_type ty = Integer in
  if from = target then Some (raw v)
  else if Llvm.is_null (raw v) || Llvm.is_undef (raw v) then Some (Llvm.const_null target)
  else if Llvm.is_constant (raw v) && is_integer from && is_integer target then
    Some (Llvm.const_intcast (raw v) target ~is_signed:false)
  else None

let cast name modern v ty =
  within name @@ fun () ->
  match modern (raw v) (Lltype.raw ty) with
  | result when result == raw v -> view ty result
  | result -> built [ v ] ty result
  | exception (Llvm.Misuse { cause = Operand_type | Wrong_kind; _ } as refusal) -> (
      match folded v ty with Some result -> view ty result | None -> raise refusal)

(* [size_of ty] is the address of element 1 of an array at null, so a multiple of it is that of another element. *)
let multiple_of_size size count =
  let open Llvm in
  if constexpr_opcode size <> PtrToInt || classify_value count <> ConstantInt || type_of size <> type_of count then None
  else
    let address = operand size 0 in
    if constexpr_opcode address = GetElementPtr && num_operands address = 2 && is_null (operand address 0) then
      let wide n = const_intcast n (i64_type (type_context (type_of n))) ~is_signed:true in
      let index = const_mul (wide (operand address 1)) (wide count) in
      Some (const_ptrtoint (const_gep (gep_source_element_type address) (operand address 0) [| index |]) (type_of size))
    else None

let multiply name modern left right =
  within name @@ fun () ->
  match (multiple_of_size (raw left) (raw right), multiple_of_size (raw right) (raw left)) with
  | Some size, _ | _, Some size -> recover size
  | None, None -> recover (Widths.product modern (raw left) (raw right))

let gep name modern pointer indices =
  within name @@ fun () ->
  let source = Rules.target pointer and raw_indices = Array.map raw indices in
  let result = modern (Lltype.raw source) (raw pointer) raw_indices in
  let ty = Inference.gep_type source (Array.to_list raw_indices) result in
  if result == raw pointer then view ty result else built [ pointer ] ty result

(* LLVM 14 folded a comparison of constants before it looked at their types. *)
let comparable predicate left right =
  let is_void v = Lltype.kind (type_of v) = Void and is_null v = Llvm.is_null (raw v) in
  let is_address v = is_void v || Lltype.kind (type_of v) = Pointer in
  let null_like v = view (type_of v) (Llvm.const_null (Llvm.type_of (raw v))) in
  let as_pointer v =
    let bytes = Lltype.byte_pointer (Lltype.context (type_of v)) in
    if is_void v then view bytes ((if is_null v then Llvm.const_null else Llvm.undef) (Lltype.raw bytes)) else v
  in
  let is_constant_address v = Llvm.is_constant (raw v) && is_address v in
  if Lltype.context (type_of left) <> Lltype.context (type_of right) then (left, right)
  else if is_constant_address left && is_constant_address right then
    let left = as_pointer left and right = as_pointer right in
    if is_null right then (left, null_like left) else if is_null left then (null_like right, right) else (left, right)
  else
    let fit v fitted = if fitted = raw v then v else recover fitted in
    Widths.comparison predicate (fun l r -> (fit left l, fit right r)) (raw left) (raw right)

let compare name predicate modern left right =
  within name @@ fun () ->
  let ty = old_type left in
  let left, right =
    if ty == old_type right && Lltype.kind ty <> Void then (left, right)
    else
      let left, right = comparable predicate left right in
      Rules.expect "the second operand" (type_of left) right;
      (left, right)
  in
  plain [ left; right ] (modern predicate (raw left) (raw right))

let select name modern condition yes no =
  within name @@ fun () ->
  Rules.expect "the second choice" (type_of yes) no;
  let ty = type_of (if Lltype.is_unknown (type_of yes) then no else yes) in
  built [ condition; yes; no ] ty (modern (raw condition) (raw yes) (raw no))

let shuffle name modern left right mask =
  within name @@ fun () ->
  Rules.expect "the second vector" (type_of left) right;
  let result = modern (raw left) (raw right) (raw mask) in
  built [ left; right ] (Lltype.make (Llvm.type_of result) (Lltype.parts (type_of left))) result

let extract name modern aggregate path =
  within name @@ fun () ->
  let result = modern (raw aggregate) in
  match Inference.member_at (type_of aggregate) path with
  | Some ty -> built [ aggregate ] ty result
  | None -> recover result

let insert name modern aggregate member path =
  within name @@ fun () ->
  Option.iter (fun ty -> Rules.expect "the inserted value" ty member) (Inference.member_at (type_of aggregate) path);
  built [ aggregate; member ] (type_of aggregate) (modern (raw aggregate) (raw member))
