(* Editing debug records. *)

open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let with_records name body = test name @@ fun () ->
  let m, f = load @@ with_debug_info
      {|define i32 @f(i32 %x, ptr %p) !dbg !4 {
        entry:
          #dbg_declare(ptr %p, !5, !DIExpression(), !6)
          %a = add i32 %x, 1
          #dbg_value(i32 %a, !5, !DIExpression(), !6)
          %b = mul i32 %x, 2
          br label %next
        next:
          %q = phi i32 [ %b, %entry ]
          ret i32 %q
        }
        define i32 @g(i32 %y) !dbg !8 { ret i32 %y, !dbg !10 }|}
  in
  body m f (fun name -> find_instruction name f) (record_before (find_instruction "b" f));
  check_valid m

let expression m words = Llvm_debuginfo.(dibuild_expression (dibuilder m)) words
let check_record part record = check_contains part (string_of_lldbgrecord record)
let other m = last (entry_block (find_function "g" m))

(* DW_OP_LLVM_arg 0, DW_OP_LLVM_arg 1, DW_OP_plus, DW_OP_stack_value. *)
let sum = [| 0x1005L; 0L; 0x1005L; 1L; 0x22L; 0x9fL |]

let () = with_records "records are copied, moved and deleted" @@ fun m f find record ->
  let copy = copy_dbg_record record (At_end (block "next" f)) in
  check "the copy is before the ret" (dbg_records (last (block "next" f)) = [| copy |]);
  move_dbg_record copy (Before (find "b"));
  move_dbg_record record (Before (find "b"));
  check "each goes last" (dbg_records (find "b") = [| copy; record |]);
  check_int 2 (List.length (dbg_records_of_value (find "a")));
  delete_dbg_record record;
  check_dead_record record;
  check "the copy stays" (dbg_records_of_value (find "a") = [ copy ]);
  check_refused m "move_dbg_record" "phi" (fun () -> move_dbg_record copy (Before (find "q")));
  check_refused m "copy_dbg_record" "outside" (fun () -> copy_dbg_record copy (Before (other m)))

let () = with_records "a record gets other values and another expression" @@ fun m f find record ->
  set_dbg_record_values [| param f 0 |] record;
  check_record "(i32 %x, " record;
  set_dbg_record_expression (expression m [| 0x23L; 1L; 0x9fL |]) record;
  check_record "!DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)" record;
  set_dbg_record_values ~expression:(expression m sum) [| find "a"; int m 3 |] record;
  check_record "!DIArgList(i32 %a, i32 3)" record;
  let refused part ?expression values record =
    check_refused m "set_dbg_record_values" part (fun () -> set_dbg_record_values ?expression values record)
  in
  refused "from 1 values" [| find "a" |] record;
  refused "from 2 values" ~expression:(expression m [||]) [| find "a"; find "a" |] record;
  refused "outside" [| find "a"; operand (other m) 0 |] record;
  refused "only a #dbg_value" ~expression:(expression m sum) [| param f 1; param f 1 |] (record_before (find "a"));
  refused "needs an address" [| const_float (double_type (module_context m)) 1. |] (record_before (find "a"))

let () = with_records "a record gets another location in its subprogram" @@ fun m f _ record ->
  let scope = Option.get (Llvm_debuginfo.get_subprogram f) in
  set_dbg_record_location (Llvm_debuginfo.dibuild_create_debug_location (module_context m) ~line:9 ~column:1 ~scope) record;
  check_int 9 (Llvm_debuginfo.di_location_get_line ~location:(dbg_record_location record));
  check_refused m "set_dbg_record_location" "subprogram" (fun () -> set_dbg_record_location (Option.get (location (other m))) record)

let () = with_records "a record is salvaged before its instruction goes" @@ fun _ _ find record ->
  salvage_dbg_records (find "a");
  delete_instruction (find "a");
  check_record "i32 %x" record;
  check_record "DW_OP_plus_uconst, 1" record

let () = with_records "an address whose indices lead nowhere is not salvaged" @@ fun m f find record ->
  let c = module_context m in
  let pair = struct_type c [| i32_type c; i32_type c |] in
  let field = build_gep pair (param f 1) [| int m 0; int m 1 |] "field" (builder_before c (find "a")) in
  set_dbg_record_values [| field |] record;
  set_operand field 2 (int m 1_000_000_000);
  salvage_dbg_records field;
  check_record "ptr %field" record;
  set_operand field 2 (int m 1)

let () = with_records "records: an expression that is invalid is refused" @@ fun m _ _ record ->
  (* DW_OP_plus_uconst, without its argument. *)
  let short = Llvm_debuginfo.(dibuild_expression (dibuilder m) [| 0x23L |]) in
  check_refused m "set_dbg_record_expression" "not a valid expression" (fun () -> set_dbg_record_expression short record)

let () = with_records "records: one that no instruction follows cannot be edited" @@ fun m f find record ->
  let entry = entry_block f in
  move_dbg_record record (Before (last entry));
  delete_instruction (last entry);
  check_refused m "delete_dbg_record" "has no terminator" (fun () -> delete_dbg_record record);
  ignore (build_br (instr_parent (find "q")) (builder_at_end (module_context m) entry))
