@lanes = external global { x86_mmx, [2 x x86_mmx] } ; until LLVM 19
declare x86_mmx @llvm.x86.mmx.padd.b(x86_mmx, x86_mmx) ; until LLVM 19
define <8 x i8> @increment(x86_mmx* %p) { ; until LLVM 19
  %x = load x86_mmx, ptr %p ; until LLVM 19
  %sum = call x86_mmx @llvm.x86.mmx.padd.b(x86_mmx %x, x86_mmx bitcast (<1 x i64> <i64 1> to x86_mmx)) ; until LLVM 19
  %bytes = bitcast x86_mmx %sum to <8 x i8> ; until LLVM 19
  ret <8 x i8> %bytes ; until LLVM 19
} ; until LLVM 19

@size = global i64 mul nuw (i64 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i64), i64 3) ; until LLVM 20

; Older LLVMs print the forms below, and newer ones upgrade them as they read.
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr nocapture, i32 immarg, <2 x i1>, <2 x i8>)

define <2 x i8> @f(i32 %x, <2 x i1> %mask) "unsafe-fp-math"="true" !dbg !5 {
  %p = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr nocapture %p)
  call void @llvm.dbg.declare(metadata ptr %p, metadata !6, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x), metadata !6, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !8
  call void @llvm.dbg.value(metadata !{}, metadata !6, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.label(metadata !DILabel(scope: !5, name: "l", file: !2, line: 1)), !dbg !8
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 4, <2 x i1> %mask, <2 x i8> <i8 1, i8 1>)
  ret <2 x i8> %v
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: 2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DIBasicType(name: "int", size: 32)
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "f", file: !2, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DILocalVariable(scope: !5, name: "x", type: !3)
!8 = !DILocation(line: 1, scope: !5)
