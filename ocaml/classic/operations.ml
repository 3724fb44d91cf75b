open Llvalue

let within = Mistake.within
let plain operands result = built operands (Lltype.recover (Llvm.type_of result)) result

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
  | result when result = raw v -> view ty result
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
  | None, None -> recover (Widths.matching modern (raw left) (raw right))

let gep name modern pointer indices =
  within name @@ fun () ->
  let source = Rules.target pointer and raw_indices = Array.map raw indices in
  let result = modern (Lltype.raw source) (raw pointer) raw_indices in
  let ty = Inference.gep_type source (Array.to_list raw_indices) result in
  if result = raw pointer then view ty result else built [ pointer ] ty result

let compare name modern left right =
  within name @@ fun () ->
  let fitted = Widths.like (raw left) (raw right) in
  let right = if fitted = raw right then right else recover fitted in
  Rules.expect "the second operand" (type_of left) right;
  plain [ left; right ] (modern (raw left) fitted)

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
