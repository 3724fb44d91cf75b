include Raw

exception Error of string

let () = Callback.register_exception "Llvm_disassembler.Error" (Error "")

type instruction = { address : int64; size : int; text : string }

let instruction_at ?(address = 0L) code offset disassembler =
  let address = Int64.add address (Int64.of_int offset) in
  Option.map (fun (size, text) -> { address; size; text }) (instruction_at address code offset disassembler)

let instructions ?address code disassembler =
  let next offset = Option.map (fun i -> (i, offset + i.size)) (instruction_at ?address code offset disassembler) in
  List.of_seq (Seq.unfold next 0)
