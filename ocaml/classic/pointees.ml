open Llvm

(* Where the module has a type that the source states: [made] is what LLVM made of it, and [tell] takes the old type. *)
type place = { stated : Old_ir.id; made : lltype; tell : Lltype.t -> unit }

(* Pairs what the source lists with what the module has, in order. If LLVM's upgrade of the IR has added or removed
   one of a kind, the order says nothing, and that kind is left to inference. *)
let in_order stated ~kind_of values visit =
  let groups = Hashtbl.create 8 in
  let group kind = Memo.find groups kind (fun () -> (Queue.create (), Queue.create ())) in
  let values = List.filter_map (fun v -> Option.map (fun kind -> (kind, v)) (kind_of v)) values in
  List.iter (fun (kind, item) -> Queue.add item (fst (group kind))) stated;
  List.iter (fun (kind, v) -> Queue.add v (snd (group kind))) values;
  values |> List.iter @@ fun (kind, _) ->
  let items, left = group kind in
  if Queue.length items = Queue.length left then visit (Queue.take items) (Queue.take left)

let instruction_kind i : Old_ir.instruction option =
  match instr_opcode i with
  | Alloca -> Some Alloca
  | GetElementPtr -> Some Gep
  | Load -> Some Load
  | BitCast | IntToPtr | AddrSpaceCast -> Some Cast
  | PHI -> Some Phi
  | (Call | Invoke) when classify_type (type_of i) <> Void -> Some Call
  | VAArg -> Some Va_arg
  | LandingPad -> Some Landing_pad
  | _ -> None

let instruction_place stated i =
  let place made own = { stated; made; tell = (fun ty -> ignore (Llvalue.define (own ty) i)) } in
  match instruction_kind i with
  | Some Alloca -> place (allocated_type i) (fun ty -> Lltype.pointing_to ty (type_of i))
  | Some Gep ->
    let indices = List.init (num_operands i - 1) (fun n -> operand i (n + 1)) in
    place (gep_source_element_type i) (fun ty -> Inference.gep_type ty indices i)
  | _ -> place (type_of i) Fun.id

(* Calls with no result do not count, as LLVM turns those of the debug intrinsics into records. *)
let stated_instruction (source : Old_ir.t) (kind, id) =
  let at id = if 0 <= id && id < Array.length source.types then source.types.(id) else Unreadable in
  let id = match at id with Function { result_and_parameters; _ } -> result_and_parameters.(0) | _ -> id in
  match at id with Plain raw when classify_type raw = Void -> None | _ -> Some (kind, id)

let symbol_kind global : Old_ir.symbol_kind =
  match classify_value global with Function -> Routine | GlobalAlias -> Alias | GlobalIFunc -> Ifunc | _ -> Variable

let places m (source : Old_ir.t) =
  let found = ref [] in
  let add place = found := place :: !found in
  let add_symbol (symbol : Old_ir.symbol) global =
    let tell ty = ignore (Symbols.define ty global) in
    add { stated = symbol.content; made = global_value_type global; tell };
    if classify_value global = Function then
      in_order (List.filter_map (stated_instruction source) symbol.body) ~kind_of:instruction_kind
        (List.rev (fold_left_blocks (fold_left_instrs (Fun.flip List.cons)) [] global))
        (fun id i -> add (instruction_place id i))
  in
  let unnamed, named = List.partition (fun (symbol : Old_ir.symbol) -> symbol.name = "") source.symbols in
  named |> List.iter (fun (symbol : Old_ir.symbol) ->
      Option.iter (add_symbol symbol) (Symbols.find (Intrinsic_name.modern symbol.name) m));
  in_order
    (List.rev (List.rev_map (fun (symbol : Old_ir.symbol) -> (symbol.kind, symbol)) unnamed))
    ~kind_of:(fun global -> if value_name global = "" then Some (symbol_kind global) else None)
    (Symbols.all m) add_symbol;
  !found

let restore m (source : Old_ir.t) =
  let places = places m source in
  let resolved = Old_types.resolve m source.types (List.rev_map (fun place -> (place.stated, place.made)) places) in
  places |> List.iter @@ fun { stated; made; tell } ->
  match resolved stated with Some ty when Lltype.raw ty = made && not (Lltype.is_unknown ty) -> tell ty | _ -> ()

let keeping name parse context buffer =
  Mistake.within name @@ fun () ->
  let bytes = MemoryBuffer.as_string buffer in
  let m = parse context buffer in
  let source = (if Bitstream.is_bitcode bytes then Old_bitcode.read else Old_text.read) context bytes in
  if Array.exists (function Old_ir.Pointer _ -> true | _ -> false) source.types then restore m source;
  m
