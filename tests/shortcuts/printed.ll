; Functions that share some of their metadata and attribute groups, and meet them in different orders.
%0 = type { i32, i8 }

@0 = global i32 0, !note !20 #3
@text = constant [6 x i8] c"!9 #4\22"
@other = alias i32, ptr @0

declare void @callee(ptr) #0
declare i64 @llvm.read_register.i64(metadata)

define i32 @first(i32 %0) !dbg !3 {
    #dbg_value(i32 %0, !5, !DIExpression(), !6)
  call void @callee(ptr @0) #1, !note !21
  call void @callee(ptr @0) #2, !note !22
  %2 = call i64 @llvm.read_register.i64(metadata !25) #4
  ret i32 %0, !dbg !6
}

define i32 @second(i32 %0, i32 %1) #0 !dbg !4 {
  %3 = alloca %0, !DIAssignID !10
    #dbg_assign(i32 %1, !7, !DIExpression(), !10, ptr %3, !DIExpression(), !8)
  call void @callee(ptr %3) #4, !note !23
  call void asm "!9 #4", ""() #2, !note !20
  br label %4

4:
    #dbg_label(!9, !8)
  %"!9 #4" = call i64 @llvm.read_register.i64(metadata !26) #5
  call void @callee(ptr @0) #0, !note !22
  ret i32 %1, !dbg !8, !note !21
}

define void @third() !note !24 {
  call void @callee(ptr @other) #5, !note !22
  call void @callee(ptr null) #1, !note !24
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { cold }
attributes #2 = { noinline }
attributes #3 = { "data-section"="d" }
attributes #4 = { nomerge }
attributes #5 = { nobuiltin }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "first", file: !1, type: !11, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "second", file: !1, type: !11, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocalVariable(name: "y", scope: !4)
!8 = !DILocation(line: 2, scope: !4)
!9 = !DILabel(scope: !4, name: "here", file: !1, line: 2)
!10 = distinct !DIAssignID()
!11 = !DISubroutineType(types: !{})
!20 = !{!"shared"}
!21 = !{!"a", !20}
!22 = !{!"b", !21}
!23 = !{!24, null, !22}
!24 = distinct !{!24, !"c"}
!25 = !{!"rsp"}
!26 = !{!"rbp"}
