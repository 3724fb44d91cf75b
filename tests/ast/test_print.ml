open Llvm_ast
open Harness
open Trees

let () = test "print: names and strings are quoted when they must be" @@ fun () ->
  check_string "%a.b-c_1" (Print.value (Local (Name "a.b-c_1")));
  check_string {|%"1"|} (Print.value (Local (Name "1")));
  check_string {|@"a \22\5C\0A\C3\A9"|} (Print.value (Global (Name "a \"\\\n\xC3\xA9")));
  check_string {|!\31\20a = !{}|} (Print.item (Named_metadata ("1 a", [])));
  check_string {|!{!"\00", null}|} (Print.metadata (Md_tuple [ Md_string "\000"; Md_null ]))

let () = test "print: a double is decimal only if that is exact" @@ fun () ->
  check_string "double 1.500000e+00" (Print.operand (Dsl.double 1.5));
  check_string "double 0x3FD5555555555555" (Print.operand (Dsl.double (1. /. 3.)));
  check_string "double 0xFFF0000000000000" (Print.operand (Dsl.double neg_infinity))

let () = test "print: the parts of a function" @@ fun () ->
  let text = "a:\n    #dbg_label(!0, !1)\n  %v = load volatile i8, ptr @g, align 1, !dbg !1\n  ret i8 %v\n" in
  let block = List.hd (only_function ("define i8 @f() {" ^ text ^ "}")).blocks in
  check_string text (Print.block block);
  check_string "  #dbg_label(!0, !1)\n%v = load volatile i8, ptr @g, align 1, !dbg !1" (Print.instruction (List.hd block.body));
  check_string "ret i8 %v" (Print.terminator block.terminator);
  check_string "<{ [18446744073709551615 x i1] }>" (Print.typ (Struct { packed = true; fields = [ Array (-1L, I 1) ] }))

let () = test "print: a module has its target first" @@ fun () ->
  check_string "target triple = \"t\"\n\n@g = external global i8\n\ndeclare void @f()\n"
    (Print.module_ (parse {|@g = external global i8 declare void @f() target triple = "t"|}))
