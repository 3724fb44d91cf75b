open Llvm_ast
open Harness
open Trees
open Dsl

let check_function want f = check_equal Print.item (only_item want) (Func f)

let () = test "dsl: a loop, with fresh names" @@ fun () ->
  check_function
    {|define i64 @factorial(i64 %n) {
      entry: br label %block
      block: %v = phi i64 [ %n, %entry ], [ %v.3, %block ]
             %v.1 = phi i64 [ 1, %entry ], [ %v.2, %block ]
             %v.2 = mul i64 %v.1, %v  %v.3 = sub i64 %v, 1  %v.4 = icmp sgt i64 %v.3, 0
             br i1 %v.4, label %block, label %n.1
      n.1: ret i64 %v.2 }|}
  @@ define "factorial" i64 @@ fun b ->
  let n = param ~name:"n" b i64 and entry = current b in
  let loop = label b and finish = label ~name:"n" b in
  br b loop;
  start b loop;
  let i = phi b i64 in
  let product = phi b i64 in
  let product' = mul b product i in
  let i' = sub b i (int i64 1) in
  List.iter (fun (phi, first, next) -> incoming b phi first entry; incoming b phi next loop)
    [ i, n, i'; product, int i64 1, product' ];
  cond_br b (icmp b Icmp.Sgt i' (int i64 0)) loop finish;
  start b finish;
  ret b product'

let () = test "dsl: memory, calls and conversions" @@ fun () ->
  check_function
    {|define void @f(double %arg) {
      entry: %v.1 = alloca i32  %v = getelementptr i8, ptr %v.1, i32 1  %v.1.1 = load i8, ptr %v
             %v.2 = fcmp olt double %arg, 0.5  %v.3 = select i1 %v.2, i8 %v.1.1, i8 0  %v.4 = zext i8 %v.3 to i32
             %v.5 = add i32 %v.4, %v.4  %v.6 = shl nuw i32 %v.5, 1  store i32 %v.6, ptr %v.1
             %v.7 = call i32 (ptr, ...) @printf(ptr @format, i1 %v.2)  call void @f(double %arg)  ret void }|}
  @@ define "f" Void @@ fun b ->
  let x = param b Double in
  let slot = alloca ~name:"v.1" b i32 in
  let byte = load b i8 (gep b i8 slot [ int i32 1 ]) in
  let small = fcmp b Fcmp.Olt x (double 0.5) in
  let wide = cast b Cast.Zext (select b small byte (int i8 0)) i32 in
  store b (binary ~flags:[ Flag.Nuw ] b Binary.Shl (add b wide wide) (int i32 1)) slot;
  ignore (call b (declare ~variadic:true "printf" i32 [ ptr ]) [ global "format"; small ]);
  ret b (call b (self b) [ x ])

let () = test "dsl: any operation or terminator" @@ fun () ->
  check_function "define void @f() { entry: %v = freeze i1 0 unreachable }" @@ define "f" Void @@ fun b ->
  ignore (emit b i1 (Freeze (int i1 0)));
  ignore (terminate b Void Unreachable)

let () = test "dsl: mistakes are refused" @@ fun () ->
  let refused why body = check_raises [ "Invalid_argument"; "in @f"; why ] (fun () -> define "f" Void body) in
  refused "%entry has no terminator" ignore;
  refused "%entry has no terminator" (fun b -> start b (label b));
  refused "no block is open" (fun b -> ret_void b; ignore (alloca b i8));
  refused "%block was never started" (fun b -> br b (label b));
  refused "%entry is not a label that is waiting" (fun b -> let entry = current b in ret_void b; start b entry);
  refused "differ in type: i8 1, i32 1" (fun b -> ignore (add b (int i8 1) (int i32 1)));
  refused "i8 1 is not a phi" (fun b -> incoming b (int i8 1) (int i8 1) (current b))
