include Raw
include Errors
include Branches
include Formats

type ('a, 'b) llpos = ('a, 'b) Walk.llpos = At_end of 'a | Before of 'b
type ('a, 'b) llrev_pos = ('a, 'b) Walk.llrev_pos = At_start of 'a | After of 'b

module LandingPadClauseTy = struct
  type t = Catch | Filter
end

module CallConv = struct
  let c = 0
  let fast = 8
  let cold = 9
  let x86_stdcall = 64
  let x86_fastcall = 65
  let ghc = 10
  let hipe = 11
  let any_reg = 13
  let preserve_most = 14
  let preserve_all = 15
  let swift = 16
  let cxx_fast_tls = 17
  let tail = 18
  let cfguard_check = 19
  let swift_tail = 20
  let preserve_none = 21
  let arm_apcs = 66
  let arm_aapcs = 67
  let arm_aapcs_vfp = 68
  let msp430_intr = 69
  let x86_thiscall = 70
  let ptx_kernel = 71
  let ptx_device = 72
  let spir_func = 75
  let spir_kernel = 76
  let x86_64_sysv = 78
  let win64 = 79
  let x86_vectorcall = 80
  let x86_intr = 83
  let avr_intr = 84
  let avr_signal = 85
  let amdgpu_kernel = 91
  let x86_regcall = 92
  let aarch64_vector_pcs = 97
  let aarch64_sve_vector_pcs = 98
end

module Diagnostic = struct
  type t = DiagnosticSeverity.t * string

  let severity = fst
  let description = snd
end

(* Uses *)

let found use = if Walk.is_end use then None else Some use
let use_begin value = found (on_behalf_of "Llvm.use_begin" first_use value)
let use_succ use = found (on_behalf_of "Llvm.use_succ" next_use use)

let iter_uses f value =
  let name = "Llvm.iter_uses" in
  let use = ref (on_behalf_of name first_use value) in
  while not (Walk.is_end !use) do
    f !use;
    use := try next_use !use with e -> blame_step name e
  done

(* It steps before it calls [f], as the official fold does. *)
let rec fold_uses_from name f acc use =
  if Walk.is_end use then acc
  else
    let ahead = try next_use use with e -> blame_step name e in
    fold_uses_from name f (f acc use) ahead

let fold_uses name f acc value = fold_uses_from name f acc (try first_use value with e -> blame name e)
let fold_left_uses f acc value = fold_uses "Llvm.fold_left_uses" f acc value

let fold_right_uses f value acc =
  List.fold_left (fun acc use -> f use acc) acc (fold_uses "Llvm.fold_right_uses" (Fun.flip List.cons) [] value)

(* Builders *)

let position_with name before position b =
  try match position with
    | At_end block -> position_at_end block b
    | Before instruction -> before instruction b
  with e -> blame name e

let position_builder = position_with "Llvm.position_builder" position_before

let position_builder_before_dbg_records =
  position_with "Llvm.position_builder_before_dbg_records" position_before_dbg_records

let new_builder name context position =
  let b = on_behalf_of name builder context in
  position_with name position_before position b;
  b

let builder_at = new_builder "Llvm.builder_at"
let builder_before context instruction = new_builder "Llvm.builder_before" context (Before instruction)
let builder_at_end context block = new_builder "Llvm.builder_at_end" context (At_end block)

(* Iteration *)

module Globals = Walk.Make (struct
    type parent = llmodule and child = llvalue
    let singular, plural, parent = "global", "globals", global_parent
    let first, last, next, previous = first_global, last_global, next_global, previous_global
  end)

let global_begin, global_succ, global_end, global_pred = Globals.(begin_, succ, end_, pred)
let iter_globals, rev_iter_globals, fold_left_globals, fold_right_globals =
  Globals.(iter, rev_iter, fold_left, fold_right)

module Functions = Walk.Make (struct
    type parent = llmodule and child = llvalue
    let singular, plural, parent = "function", "functions", global_parent
    let first, last, next, previous = first_function, last_function, next_function, previous_function
  end)

let function_begin, function_succ, function_end, function_pred = Functions.(begin_, succ, end_, pred)
let iter_functions, rev_iter_functions, fold_left_functions, fold_right_functions =
  Functions.(iter, rev_iter, fold_left, fold_right)

module Aliases = Walk.Make (struct
    type parent = llmodule and child = llvalue
    let singular, plural, parent = "alias", "aliases", global_parent
    let first, last, next, previous = first_alias, last_alias, next_alias, previous_alias
  end)

let alias_begin, alias_succ, alias_end, alias_pred = Aliases.(begin_, succ, end_, pred)
let iter_aliases, rev_iter_aliases, fold_left_aliases, fold_right_aliases =
  Aliases.(iter, rev_iter, fold_left, fold_right)

module Ifuncs = Walk.Make (struct
    type parent = llmodule and child = llvalue
    let singular, plural, parent = "ifunc", "ifuncs", global_parent
    let first, last, next, previous = first_ifunc, last_ifunc, next_ifunc, previous_ifunc
  end)

let ifunc_begin, ifunc_succ, ifunc_end, ifunc_pred = Ifuncs.(begin_, succ, end_, pred)
let iter_ifuncs, rev_iter_ifuncs, fold_left_ifuncs, fold_right_ifuncs =
  Ifuncs.(iter, rev_iter, fold_left, fold_right)

module Params = Walk.Make (struct
    type parent = llvalue and child = llvalue
    let singular, plural, parent = "param", "params", param_parent
    let first, last, next, previous = first_param, last_param, next_param, previous_param
  end)

let param_begin, param_succ, param_end, param_pred = Params.(begin_, succ, end_, pred)
let iter_params, rev_iter_params, fold_left_params, fold_right_params =
  Params.(iter, rev_iter, fold_left, fold_right)

module Blocks = Walk.Make (struct
    type parent = llvalue and child = llbasicblock
    let singular, plural, parent = "block", "blocks", block_parent
    let first, last, next, previous = first_block, last_block, next_block, previous_block
  end)

let block_begin, block_succ, block_end, block_pred = Blocks.(begin_, succ, end_, pred)
let iter_blocks, rev_iter_blocks, fold_left_blocks, fold_right_blocks =
  Blocks.(iter, rev_iter, fold_left, fold_right_stepping_first)

module Instrs = Walk.Make (struct
    type parent = llbasicblock and child = llvalue
    let singular, plural, parent = "instr", "instrs", instr_parent
    let first, last, next, previous = first_instr, last_instr, next_instr, previous_instr
  end)

let instr_begin, instr_succ, instr_end, instr_pred = Instrs.(begin_, succ, end_, pred)
let iter_instrs, rev_iter_instrs, fold_right_instrs = Instrs.(iter, rev_iter, fold_right)

(* [Instrs.fold_left], spelt out so that the hottest loop calls its stubs directly. *)
let rec fold_instrs_from f acc (instr : llvalue) =
  if Walk.is_end instr then acc
  else
    match next_instr instr with
    | ahead -> fold_instrs_from f (f acc instr) ahead
    | exception e -> blame_step "Llvm.fold_left_instrs" e

let fold_left_instrs f acc block =
  fold_instrs_from f acc (try first_instr block with e -> blame "Llvm.fold_left_instrs" e)
