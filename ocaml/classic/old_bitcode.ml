(* The numbers of blocks and records, and the places of operands, are those of LLVM's LLVMBitCodes.h. *)

open Old_ir

let module_block, function_block, type_block, names_block = (8, 12, 17, 23)

(* A symbol whose name is yet to be read, from the table at the end of the file. *)
type entry = { offset : int; size : int; symbol : symbol; instructions : (instruction * id) list ref }

type reader = {
  context : Llvm.llcontext;
  types : (id, ty) Hashtbl.t;
  entries : entry Queue.t;
  awaiting_body : entry Queue.t;
  mutable body : (instruction * id) list ref;
  mutable version : int;
  mutable struct_name : string;
  mutable is_typed : bool;
  mutable names : string;
}

let from first operands = Array.sub operands first (Array.length operands - first)

let type_record r ({ code; operands = o; _ } : Bitstream.record) =
  let add ty = Hashtbl.replace r.types (Hashtbl.length r.types) ty in
  let plain make = add (Plain (make r.context)) in
  let named fields = add (Named { name = r.struct_name; fields }); r.struct_name <- "" in
  match code with
  | 1 -> ()
  | 2 -> plain Llvm.void_type
  | 3 -> plain Llvm.float_type
  | 4 -> plain Llvm.double_type
  | 5 -> plain Llvm.label_type
  | 6 -> named None
  | 7 -> plain (fun c -> Llvm.integer_type c o.(0))
  | 8 -> r.is_typed <- true; add (Pointer { pointee = o.(0); space = (if Array.length o = 2 then o.(1) else 0) })
  | 10 -> plain Llvm.half_type
  | 11 -> add (Array { length = o.(0); element = o.(1) })
  | 12 when Array.length o = 2 -> add (Vector { length = o.(0); element = o.(1) })
  | 13 -> plain Llvm.x86fp80_type
  | 14 -> plain Llvm.fp128_type
  | 15 -> plain Llvm.ppc_fp128_type
  | 16 -> plain Llvm.metadata_type
  | 18 -> add (Struct { packed = o.(0) <> 0; fields = from 1 o })
  | 19 -> r.struct_name <- String.init (Array.length o) (fun i -> Char.chr (o.(i) land 255))
  | 20 -> named (Some (from 1 o))
  | 21 -> add (Function { variadic = o.(0) <> 0; result_and_parameters = from 1 o })
  | 22 -> plain Llvm.token_type
  | 23 -> plain Llvm.bfloat_type
  | 24 -> plain Llvm.x86_amx_type
  | _ -> add Unreadable

let module_record r ({ code; operands = o; _ } : Bitstream.record) =
  let add kind =
    let symbol = { kind; name = ""; content = o.(2); body = [] } in
    let entry = { offset = o.(0); size = o.(1); symbol; instructions = ref [] } in
    Queue.add entry r.entries;
    if kind = Routine && o.(4) = 0 then Queue.add entry r.awaiting_body
  in
  match code with
  | 1 -> r.version <- o.(0)
  | _ when r.version < 2 -> ()
  | 7 -> add Variable
  | 8 -> add Routine
  | 14 -> add Alias
  | 18 -> add Ifunc
  | _ -> ()

(* An operand that is defined later takes two places, so a type that follows one is counted from the end. *)
let function_record r ({ code; operands = o; _ } : Bitstream.record) =
  let add kind place = r.body := (kind, o.(place)) :: !(r.body) and length = Array.length o in
  let inttoptr, addrspacecast = (10, 12) and has_math_flags convention = convention land (1 lsl 17) <> 0 in
  match code with
  | 3 -> if inttoptr <= o.(length - 1) && o.(length - 1) <= addrspacecast then add Cast (length - 2)
  | 13 -> add Call 4
  | 16 -> add Phi 0
  | 19 -> add Alloca 0
  | 20 -> add Load (length - 3)
  | 23 -> add Va_arg 2
  | 34 -> add Call (if has_math_flags o.(1) then 3 else 2)
  | 41 -> add Load (length - 5)
  | 43 -> add Gep 1
  | 47 -> add Landing_pad 0
  | _ -> ()

let enter r block =
  if block <> function_block then List.mem block [ module_block; type_block; names_block ]
  else
    match Queue.take_opt r.awaiting_body with
    | Some entry when r.is_typed -> r.body <- entry.instructions; true
    | _ -> false

let visit r block (record : Bitstream.record) =
  if block = type_block then type_record r record
  else if block = module_block then module_record r record
  else if block = function_block then function_record r record
  else r.names <- record.blob

let read context bytes : Old_ir.t =
  let r =
    { context; types = Hashtbl.create 64; entries = Queue.create (); awaiting_body = Queue.create (); body = ref [];
      version = 0; struct_name = ""; is_typed = false; names = "" }
  in
  let symbol { offset; size; symbol; instructions } =
    { symbol with name = String.sub r.names offset size; body = List.rev !instructions }
  in
  try
    Bitstream.iter ~enter:(enter r) (visit r) bytes;
    { types = Array.init (Hashtbl.length r.types) (Hashtbl.find r.types);
      symbols = List.of_seq (Seq.map symbol (Queue.to_seq r.entries)) }
  with Invalid_argument _ -> (* LLVM takes some records that are too short. *) { types = [||]; symbols = [] }
