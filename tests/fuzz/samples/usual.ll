; One of each usual thing, in a module that the x86 back end compiles.
%pair = type { i32, double }
%opaque = type opaque
$group = comdat any

@variable = global i32 1, comdat($group), !note !0
@external = external global %opaque
@local = internal thread_local global [2 x ptr] [ptr @variable, ptr null]
@text = private constant [3 x i8] c"ab\00"
@fields = global %pair { i32 1, double 2.0 }
@lanes = global <4 x i32> <i32 0, i32 1, i32 2, i32 3>
@address = global i64 ptrtoint (ptr @variable to i64)
@far = global i128 -1
@alias = alias i32, ptr @variable
@ifunc = ifunc void (), ptr @resolver

declare i32 @printf(ptr, ...)
declare void @sink(i32 signext, ptr byval(i32)) nounwind "key"="value"
declare i32 @personality(...)
declare i32 @llvm.ctpop.i32(i32)

define internal ptr @resolver() {
  ret ptr null
}

define internal i32 @unused(i32 %y) {
entry:
  br label %loop
loop:
  %count = phi i32 [ %y, %entry ], [ %twice, %loop ]
  %twice = add i32 %count, %count
  %again = icmp slt i32 %twice, 100
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %twice
}

define i32 @f(i32 %x, i64 %l, double %d, ptr %p, i1 %c, <4 x i32> %v, %pair %s) personality ptr @personality !dbg !4 {
entry:
  %slot = alloca i32
  #dbg_declare(ptr %slot, !7, !DIExpression(), !9)
  %sum = add nsw i32 %x, 1, !note !0, !dbg !9
  #dbg_value(i32 %sum, !7, !DIExpression(), !9)
  %quotient = sdiv exact i32 %x, 3
  %either = or disjoint i32 %x, 4
  %product = fmul fast double %d, 2.0
  %negated = fneg double %d
  store i32 %sum, ptr %slot
  %load = load atomic i32, ptr @variable acquire, align 4
  #dbg_value(ptr %p, !10, !DIExpression(), !9)
  %field = getelementptr inbounds %pair, ptr %p, i64 %l, i32 1
  %wide = zext nneg i32 %x to i64
  %less = icmp slt i32 %x, %load
  %ordered = fcmp ord double %d, %product
  %choice = select i1 %c, i32 %x, i32 %sum
  %lane = extractelement <4 x i32> %v, i32 0
  %with = insertelement <4 x i32> %v, i32 %x, i32 1
  %mixed = shufflevector <4 x i32> %v, <4 x i32> %with, <2 x i32> <i32 0, i32 poison>
  %first = extractvalue %pair %s, 0
  %changed = insertvalue %pair %s, i32 %x, 0
  %frozen = freeze i32 %x
  %old = atomicrmw add ptr %p, i32 1 monotonic
  %swapped = cmpxchg ptr %p, i32 0, i32 1 seq_cst monotonic
  fence release
  %bits = call i32 @llvm.ctpop.i32(i32 %x)
  %printed = tail call i32 (ptr, ...) @printf(ptr @text, i32 %bits)
  call void asm sideeffect "", ""()
  br i1 %less, label %cases, label %call
cases:
  switch i32 %x, label %join [ i32 1, label %call
                               i32 2, label %jump ]
jump:
  indirectbr ptr blockaddress(@f, %join), [ label %join ]
call:
  invoke void @sink(i32 signext %x, ptr byval(i32) %p) to label %join unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %caught
join:
  %phi = phi i32 [ %sum, %cases ], [ %choice, %jump ], [ %first, %call ]
  ret i32 %phi
dead:
  unreachable
}

!llvm.module.flags = !{!1}
!llvm.dbg.cu = !{!2}
!named = !{!0}
!0 = !{null, i32 1, !"text", ptr @variable}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/src")
!4 = distinct !DISubprogram(name: "f", scope: !3, file: !3, type: !5, unit: !2, spFlags: DISPFlagDefinition)
!5 = !DISubroutineType(types: !6)
!6 = !{!8}
!7 = !DILocalVariable(name: "n", scope: !4, file: !3, type: !8)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 3, scope: !4)
!10 = !DILocalVariable(name: "p", arg: 4, scope: !4, file: !3, type: !11)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 96, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !12, baseType: !11, size: 64, offset: 32)
