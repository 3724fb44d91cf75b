(* Functions to edit, and what the tests assert of them. *)

open Llvm
open Harness
open Fixture

(* The module of a text, and its function [@f]. *)
let load text = let m = parse text in (m, find_function "f" m)

let block name f = List.find (fun block -> block_name block = name) (Array.to_list (basic_blocks f))
let last block = Option.get (block_terminator block)
let int m = const_int (i32_type (module_context m))
let check_blocks names f = check_strings names (List.map block_name (Array.to_list (basic_blocks f)))
let check_has part value = check_contains part (string_of_llvalue value)
let check_dead value = check_raises [ "Misuse"; "deleted" ] (fun () -> value_name value)
let check_dead_record record = check_raises [ "Misuse" ] (fun () -> string_of_lldbgrecord record)

(* [edit] raises in the name of [fn], and leaves [m] as it was. *)
let check_refused m fn part edit =
  let before = string_of_llmodule m in
  check_misuse ("Llvm_transform_utils." ^ fn) part edit;
  check_string before (string_of_llmodule m)

(* Makes the phis of [f] enter their index now, so that a later edit must keep it right. *)
let index_phis f = delete_block (append_block (type_context (type_of f)) "" f)

(* Cuts every edge into [block] and every use of its values, so that only phis keep it. *)
let check_kept_by_phi block =
  let value = value_of_block block in
  let elsewhere = append_block (type_context (type_of value)) "elsewhere" (block_parent block) in
  Llvm_transform_utils.replace_uses_if (fun _ -> true) value (value_of_block elsewhere);
  iter_instrs (fun i -> if use_begin i <> None then replace_all_uses_with i (poison (type_of i))) block;
  check_misuse "Llvm.delete_block" "phi" (fun () -> delete_block block)

let diamond =
  {|define i32 @f(i32 %x, i1 %c) {
    entry:
      %a = add i32 %x, 1
      br i1 %c, label %then, label %join
    then:
      %b = mul i32 %a, 2
      %d = sub i32 %b, %a
      br label %join
    join:
      %p = phi i32 [ %a, %entry ], [ %d, %then ]
      ret i32 %p
    }|}

(* Gives [@f] the subprogram !4, with the variable !5 and the locations !6 and !7. [@g] has !8, !9 and !10. *)
let with_debug_info text =
  text
  ^ {|!llvm.module.flags = !{!0}
      !llvm.dbg.cu = !{!1}
      !0 = !{i32 2, !"Debug Info Version", i32 3}
      !1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
      !2 = !DIFile(filename: "a.c", directory: "/src")
      !3 = !DISubroutineType(types: !{})
      !4 = distinct !DISubprogram(name: "f", linkageName: "f", file: !2, type: !3, unit: !1,
                                  spFlags: DISPFlagDefinition)
      !5 = !DILocalVariable(name: "v", scope: !4)
      !6 = !DILocation(line: 6, scope: !4)
      !7 = !DILocation(line: 7, scope: !4)
      !8 = distinct !DISubprogram(name: "g", file: !2, type: !3, unit: !1, spFlags: DISPFlagDefinition)
      !9 = !DILocalVariable(name: "w", scope: !8)
      !10 = !DILocation(line: 10, scope: !8)|}

let location i = Llvm_debuginfo.instr_get_debug_loc i
let line i = Option.fold (location i) ~none:(-1) ~some:(fun location -> Llvm_debuginfo.di_location_get_line ~location)
let record_before i = (dbg_records i).(0)
