open Llvm
open Llvm_debuginfo
open Harness
open Scene

let describe s value instr =
  dibuild_insert_dbg_value_before s.dib ~value ~var_info:s.var ~expr:s.expr ~location:s.location ~instr

let label s = dibuild_create_label s.dib ~scope:s.sub ~name:"again" ~file:s.file ~line:4 ~always_preserve:false
let gone record = Fixture.check_misuse "Llvm.dbg_record_kind" "deleted" (fun () -> dbg_record_kind record)

let optimise s pipeline =
  dibuild_finalize s.dib;
  check "the passes ran" (Llvm_passbuilder.(run_passes s.m pipeline Machines.(machine x86) (create_passbuilder_options ())) = Ok ())

let () = scene "records: are walked in both directions" @@ fun s ->
  let first = declare s in
  let second = describe s s.x s.ret in
  let third = dibuild_insert_label_before s.dib ~label:(label s) ~location:s.location ~instr:s.ret in
  check_same [| first; second; third |] (dbg_records s.ret);
  check_same [ Some first; Some third ] [ first_dbg_record s.ret; last_dbg_record s.ret ];
  check_same [ Some second; None ] (List.map next_dbg_record [ first; third ]);
  check_same [ None; Some second ] (List.map previous_dbg_record [ first; third ]);
  check_same DbgRecordKind.[ Declare; Value; Label ] (List.map dbg_record_kind [ first; second; third ]);
  check_same ([||], None, None) (dbg_records s.slot, first_dbg_record s.slot, last_dbg_record s.slot)

let () = scene "records: give their parts" @@ fun s ->
  let record = describe s s.x s.ret in
  let mark = dibuild_insert_label_at_end s.dib ~label:(label s) ~location:s.location ~block:s.entry in
  check_same [ s.var; s.expr; s.location ] [ dbg_record_variable record; dbg_record_expression record; dbg_record_location record ];
  check_same [| s.x |] (dbg_record_values record);
  check_node s {|!DILabel(scope: sub, name: "again", file: file, line: 4)|} (dbg_record_label mark);
  Fixture.check_misuse "Llvm.dbg_record_variable" "label" (fun () -> dbg_record_variable mark);
  Fixture.check_misuse "Llvm.dbg_record_label" "label" (fun () -> dbg_record_label record)

let () = scene "records: the end of a block is before its terminator" @@ fun s ->
  let record = dibuild_insert_dbg_value_at_end s.dib ~value:s.x ~var_info:s.var ~expr:s.expr ~location:s.location ~block:s.entry in
  check_same [| record |] (dbg_records s.ret);
  check_module s [ "#dbg_value(i32 %x, " ]

let () = test "records: lists, assignments and empty locations in parsed IR" @@ fun () ->
  let m = Fixture.parse @@ Sample.select {|
    define void @f(i32 %a, i32 %b, ptr %p) !dbg !1 {
      #dbg_value(!DIArgList(i32 %a, i32 %b), !3, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !4)
      #dbg_assign(i32 %a, !3, !DIExpression(), !6, ptr %p, !DIExpression(), !4)
      #dbg_value(!{}, !3, !DIExpression(), !4)
      #dbg_declare_value(i32 %b, !3, !DIExpression(), !4) ; since LLVM 22
      #dbg_declare(i32 %b, !3, !DIExpression(), !4) ; until LLVM 21
      ret void
    }
    !llvm.module.flags = !{!5}
    !llvm.dbg.cu = !{!0}
    !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
    !1 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{}))
    !2 = !DIFile(filename: "a", directory: "")
    !3 = !DILocalVariable(name: "v", scope: !1)
    !4 = !DILocation(line: 1, scope: !1)
    !5 = !{i32 2, !"Debug Info Version", i32 3}
    !6 = distinct !DIAssignID() |} in
  let records = Array.to_list (dbg_records (List.hd (Fixture.instructions (Fixture.find_function "f" m)))) in
  check_same DbgRecordKind.[ Value; Assign; Value; Version.either 22 DeclareValue Declare ] (List.map dbg_record_kind records);
  check_strings [ "a b"; "a"; ""; "b" ]
    (List.map (fun r -> String.concat " " (List.map value_name (Array.to_list (dbg_record_values r)))) records)

let () = scene "records: survive the deletion of their instruction and of their value" @@ fun s ->
  let sum = build_add s.x s.x "sum" (builder_before s.c s.ret) in
  let before = describe s s.x sum and after = describe s sum s.ret in
  delete_instruction sum;
  check_same [| before; after |] (dbg_records s.ret);
  check_contains ("#dbg_value(i32 " ^ Version.either 21 "poison" "undef") (string_of_lldbgrecord after)

let () = scene "records: die with their block, finished or not" @@ fun s ->
  List.iter (fun finished ->
      let block = append_block s.c "doomed" s.f in
      let record = dibuild_insert_label_at_end s.dib ~label:(label s) ~location:s.location ~block in
      if finished then ignore (build_unreachable (builder_at_end s.c block));
      delete_block block;
      gone record;
      check_same [||] (dbg_records (build_unreachable (builder_at_end s.c (append_block s.c "fresh" s.f)))))
    [ true; false ]

(* LLVM keeps those of an unfinished block by its address, so a later block that is put there would get them. *)
let check_later_blocks_have_no_records c =
  let fresh = define_function "fresh" (function_type (void_type c) [||]) (create_module c "later") in
  for _ = 1 to 2_000 do
    check_same [||] (dbg_records (build_unreachable (builder_at_end c (append_block c "" fresh))))
  done

let () = test "records: die with an unfinished block that LLVM frees" @@ fun () ->
  let unused s = set_linkage Internal s.f; Llvm_linker.link_modules (create_module s.c "") s.m in
  let overridden s =
    set_linkage Weak s.f;
    Llvm_linker.link_modules s.m (Fixture.parse ~context:s.c "define void @f(i32 %x) { ret void }")
  in
  [ unused; overridden; (fun s -> Llvm_transform_utils.delete_function_body s.f) ] |> List.iter @@ fun free ->
  let s = create () in
  let describe_block _ =
    dibuild_insert_label_at_end s.dib ~label:(label s) ~location:s.location ~block:(append_block s.c "" s.f)
  in
  let records = List.init 200 describe_block in
  dibuild_finalize s.dib;
  free s;
  List.iter gone records;
  check_later_blocks_have_no_records s.c

let () = test "records: die with an unfinished block of which OCaml has no handle" @@ fun () ->
  let block n = Printf.sprintf "b%d: #dbg_value(i32 %%x, !3, !DIExpression(), !4) ret i32 %%x " n in
  let m = Fixture.parse @@ "define i32 @f(i32 %x) !dbg !1 {" ^ String.concat "" (List.init 200 block) ^ {|}
    !llvm.module.flags = !{!0}  !llvm.dbg.cu = !{!2}  !0 = !{i32 2, !"Debug Info Version", i32 3}
    !1 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !2, spFlags: DISPFlagDefinition)
    !2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "a.c", directory: "/"))
    !3 = !DILocalVariable(name: "x", scope: !1)  !4 = !DILocation(line: 1, scope: !1)|}
  in
  let f = Fixture.find_function "f" m in
  List.iter delete_instruction (fold_left_uses (fun returns use -> user use :: returns) [] (param f 0));
  Llvm_transform_utils.delete_function_body f;
  check_later_blocks_have_no_records (module_context m)

let () = test "records: die with their function, module or context" @@ fun () ->
  List.iter (fun delete ->
      let s = create () in
      let record = declare s in
      delete s;
      check_raises [ "Misuse"; "Llvm.dbg_record_kind" ] (fun () -> dbg_record_kind record))
    [ (fun s -> delete_function s.f); (fun s -> dispose_module s.m); (fun s -> dispose_context s.c) ]

let () = scene "records: a pass deletes some and keeps others" @@ fun s ->
  ignore (build_store s.x s.slot (builder_before s.c s.ret));
  let declared = declare s in
  let mark = dibuild_insert_label_before s.dib ~label:(label s) ~location:s.location ~instr:s.slot in
  optimise s "mem2reg";
  gone declared;
  check_same (Some mark) (first_dbg_record s.ret);
  check_contains "#dbg_value(i32 %x" (string_of_lldbgrecord (Option.get (next_dbg_record mark)))

let () = scene "records: stripping removes them" @@ fun s ->
  let record = declare s in
  check_bool true (strip_module_debug_info s.m);
  gone record;
  check_bool false (contains (string_of_llmodule s.m) "!DI");
  check_bool false (strip_module_debug_info s.m)

let () = scene "source locations: of instructions, functions and globals" @@ fun s ->
  let place v = Printf.sprintf "%s %s %d" (debug_loc_directory v) (debug_loc_filename v) (debug_loc_line v) in
  let g = define_global "g" (const_int (i32_type s.c) 0) s.m in
  check_strings [ "  0"; "  0" ] [ place g; place s.ret ];
  check_int 0 (debug_loc_column s.ret);
  global_set_metadata g (mdkind_id s.c "dbg") (global s ~expr:null "g");
  instr_set_debug_loc s.ret (Some s.location);
  check_strings [ "/src a.c 5"; "/src a.c 2"; "/src a.c 1" ] [ place g; place s.ret; place s.f ];
  check_int 3 (debug_loc_column s.ret);
  Fixture.check_misuse "Llvm.debug_loc_line" "expected" (fun () -> debug_loc_line s.x)
