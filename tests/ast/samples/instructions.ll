declare i32 @personality(...)
declare i32 @printf(ptr, ...)
declare float @real(float)
declare i32 @llvm.read_register.i32(metadata)

define void @arithmetic(i32 %i, float %f, <2 x i32> %v, { i8, [2 x i32] } %s, ptr %p) {
entry:
  %add = add nsw nuw i32 %i, 1, !note !0, !other !{i32 1}
  sub nuw i32 %i, -1
  mul i32 %i, %i
  shl nsw i32 %i, 1
  udiv exact i32 %i, 2
  sdiv i32 %i, 2
  urem i32 %i, 2
  srem i32 %i, 2
  lshr exact i32 %i, 2
  ashr i32 %i, 2
  and i32 %i, 2
  or disjoint i32 %i, 2
  xor <2 x i32> %v, splat (i32 -1)
  fneg nnan float %f
  fadd fast float %f, 1.0
  fsub ninf nsz float %f, %f
  fmul arcp contract float %f, %f
  fdiv reassoc afn float %f, %f
  frem float %f, %f
  %c = icmp ult i32 %i, 3
  icmp samesign ult i32 %i, 3 ; since LLVM 20
  icmp eq ptr %p, null
  fcmp nnan ult float %f, %f
  fcmp true float %f, %f
  fcmp false float %f, %f
  trunc nuw nsw i32 %i to i8
  zext nneg i32 %i to i64
  sext i32 %i to i64
  fptrunc float %f to half
  fpext float %f to fp128
  fptrunc fast float %f to half ; since LLVM 20
  fpext nnan float %f to fp128 ; since LLVM 20
  uitofp nneg i32 %i to float
  sitofp i32 %i to float
  fptoui float %f to i1
  fptosi float %f to i8
  inttoptr i32 %i to i8*
  ptrtoint ptr %p to i32
  ptrtoaddr ptr %p to i64 ; since LLVM 22
  bitcast i32 %i to float
  addrspacecast ptr %p to ptr addrspace(2)
  select nsz i1 %c, float %f, float 0.0
  freeze i32 %i
  extractelement <2 x i32> %v, i8 1
  insertelement <2 x i32> %v, i32 %i, i32 0
  shufflevector <2 x i32> %v, <2 x i32> poison, <3 x i32> <i32 0, i32 poison, i32 3>
  extractvalue { i8, [2 x i32] } %s, 1, 0, !note !0
  insertvalue { i8, [2 x i32] } %s, i8 1, 0
  va_arg ptr %p, i32
  br label %loop
loop:
  %x = phi nnan float [ %f, %entry ], [ %x, %loop ], !note !0
  br i1 %c, label %loop, label %choose, !note !0
choose:
  switch i32 %i, label %jump [ i32 0, label %end i32 1, label %never ]
jump:
  indirectbr ptr %p, [ label %end, label %never ]
never:
  switch i32 %i, label %end []
alone:
  %none = phi i32
  unreachable
end:
  ret void, !note !0
}

define i32 @memory(ptr %p, i32 %n) {
  alloca i32
  alloca inalloca { i32 }, i32 %n, align 8, addrspace(0), !note !0
  alloca swifterror ptr, align 8
  alloca i8, addrspace(0)
  alloca i8, i64 2, !note !0
  getelementptr i8, ptr %p
  getelementptr inbounds nuw [2 x i32], ptr %p, i64 0, i32 %n, !note !0
  load i32, ptr %p, align 2, align 8
  load volatile i32, i32* %p, align 1, !note !0
  load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store i32 %n, ptr %p, !note !0
  store atomic i32 %n, ptr %p unordered, align 4
  store volatile ptr %p, ptr %p, align 16
  fence syncscope("agent") acq_rel
  fence release
  cmpxchg weak volatile ptr %p, i32 0, i32 %n syncscope("x") seq_cst monotonic, align 8
  cmpxchg ptr %p, i32 0, i32 %n acquire acquire
  atomicrmw volatile xchg ptr %p, i32 1 monotonic, align 4, !note !0
  atomicrmw add ptr %p, i32 1 syncscope("x") seq_cst
  atomicrmw usub_sat ptr %p, i32 1 seq_cst ; since LLVM 20
  atomicrmw fmaximum ptr %p, float 1.0 seq_cst ; since LLVM 21
  ret i32 %n
}

define i32 @forward(ptr %p, ...) {
  %r = musttail call i32 (ptr, ...) @printf(ptr %p, ...)
  ret i32 %r
}

define void @calls(ptr %p) personality ptr @personality {
  tail call fast coldcc nofpclass(nan) addrspace(0) float @real(float noundef 1.0) nounwind #0 [ "a"(i32 1, ptr %p), "b"()
    , "c"(metadata !"m") ; since LLVM 20
  ]
  notail call i32 (ptr, ...) %p(ptr align 4 nonnull null, i8 1)
  call i32 @llvm.read_register.i32(metadata !{!"sp"})
  call void asm sideeffect alignstack inteldialect unwind "nop\0A", "=*m,~{memory}"(ptr elementtype(i32) %p)
  callbr void asm "", "!i"() to label %try [ label %done ]
try:
  %r = invoke fastcc noundef i32 @personality() cold [ "deopt"() ] to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [ label %first, label %second ] unwind label %clean
first:
  %a = catchpad within %s [ ptr null, i32 64 ]
  call void @funclets() [ "funclet"(token %a) ]
  catchret from %a to label %done
second:
  %b = catchpad within %s []
  unreachable
clean:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %outer
outer:
  %d = cleanuppad within none [ i8 1 ]
  cleanupret from %d unwind to caller
done:
  ret void
}

attributes #0 = { cold }
!0 = !{}
