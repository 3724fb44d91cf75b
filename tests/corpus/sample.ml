(* The valid module that every case starts from, and set-up steps that are all legal.

     %pair = type { i32, double }
     @g = global i32 1
     @idle = internal global i32 1                   ; unused
     declare i32 @ext(i32, i32)
     declare void @sink(i32)
     define internal i32 @spare(i32 %y) {            ; unused
       %inner = add i32 %y, %y
       ret i32 %inner
     }
     define i32 @f(i32 %x, i64 %l, double %d, ptr %p, i1 %c, <4 x i32> %v, %pair %s) {
     entry:
       %slot = alloca i32
       %sum = add i32 %x, 1
       %unused = mul i32 %x, %x
       store i32 %sum, ptr %slot                     ; store
       %load = load i32, ptr @g
       %call = call i32 @ext(i32 %sum, i32 %load)
       br i1 %c, label %side, label %join            ; branch
     side:
       br label %join                                ; jump
     join:
       %phi = phi i32 [ %sum, %entry ], [ %call, %side ]
       ret i32 %phi                                  ; ret, and [b] inserts before it
     } *)

open Llvm
module DI = Llvm_debuginfo
module Layout = Llvm_target.DataLayout
module Machine = Llvm_target.TargetMachine

type t = {
  ctx : llcontext; m : llmodule; b : llbuilder;
  loose : llbuilder; (* never positioned *)
  void : lltype; i1 : lltype; i8 : lltype; i32 : lltype; i64 : lltype; f32 : lltype; f64 : lltype;
  ptr : lltype; vec : lltype; arr : lltype; pair : lltype; ext_ty : lltype; sink_ty : lltype;
  zero : llvalue; one : llvalue; two : llvalue; (* i32 *)
  long_one : llvalue; half : llvalue; (* i64 and double *)
  g : llvalue; idle : llvalue; ext : llvalue; sink : llvalue; spare : llvalue; f : llvalue;
  y : llvalue; inner : llvalue;
  x : llvalue; l : llvalue; d : llvalue; p : llvalue; c : llvalue; v : llvalue; s : llvalue;
  entry : llbasicblock; side : llbasicblock; join : llbasicblock;
  slot : llvalue; sum : llvalue; unused : llvalue; store : llvalue; load : llvalue; call : llvalue;
  branch : llvalue; jump : llvalue; phi : llvalue; ret : llvalue;
  other : llcontext; alien : llvalue; (* a second context and its i32 1 *)
}

let valid m = Llvm_analysis.verify_module m = None

let create () =
  let ctx = create_context () and other = create_context () in
  let m = create_module ctx "fixture" in
  let void = void_type ctx and i1 = i1_type ctx and i32 = i32_type ctx and i64 = i64_type ctx in
  let f64 = double_type ctx and ptr = pointer_type ctx and vec = vector_type i32 4 in
  let pair = named_struct_type ctx "pair" in
  struct_set_body pair [| i32; f64 |] false;
  let ext_ty = function_type i32 [| i32; i32 |] and sink_ty = function_type void [| i32 |] in
  let one = const_int i32 1 in
  let g = define_global "g" one m in
  let idle = define_global "idle" one m in
  let ext = declare_function "ext" ext_ty m in
  let sink = declare_function "sink" sink_ty m in
  let spare = define_function "spare" (function_type i32 [| i32 |]) m in
  List.iter (set_linkage Linkage.Internal) [ idle; spare ];
  let named fn i name = let a = param fn i in set_value_name name a; a in
  let y = named spare 0 "y" and b = builder_at_end ctx (entry_block spare) in
  let inner = build_add y y "inner" b in
  ignore (build_ret inner b);
  let f = define_function "f" (function_type i32 [| i32; i64; f64; ptr; i1; vec; pair |]) m in
  let x = named f 0 "x" and l = named f 1 "l" and d = named f 2 "d" and p = named f 3 "p" in
  let c = named f 4 "c" and v = named f 5 "v" and s = named f 6 "s" in
  let entry = entry_block f in
  let side = append_block ctx "side" f in
  let join = append_block ctx "join" f in
  position_at_end entry b;
  let slot = build_alloca i32 "slot" b in
  let sum = build_add x one "sum" b in
  let unused = build_mul x x "unused" b in
  let store = build_store sum slot b in
  let load = build_load i32 g "load" b in
  let call = build_call ext_ty ext [| sum; load |] "call" b in
  let branch = build_cond_br c side join b in
  position_at_end side b;
  let jump = build_br join b in
  position_at_end join b;
  let phi = build_phi [ sum, entry; call, side ] "phi" b in
  let ret = build_ret phi b in
  position_before ret b;
  if not (valid m) then failwith "the fixture does not verify";
  { ctx; m; b; loose = builder ctx; void; i1; i8 = i8_type ctx; i32; i64; f32 = float_type ctx; f64; ptr; vec;
    arr = array_type i32 2; pair; ext_ty; sink_ty; zero = const_int i32 0; one; two = const_int i32 2;
    long_one = const_int i64 1; half = const_float f64 0.5; g; idle; ext; sink; spare; f; y; inner;
    x; l; d; p; c; v; s; entry; side; join; slot; sum; unused; store; load; call; branch; jump; phi; ret;
    other; alien = const_int (i32_type other) 1 }

(* Appends an empty block to @f and moves the builder there. *)
let open_block t = let bb = append_block t.ctx "open" t.f in position_at_end bb t.b; bb

(* Disposes the module, then its context. *)
let dispose_all t = dispose_module t.m; dispose_context t.ctx

let parse context text = Fixture.parse ~context text
let find = Fixture.find_function

(* A module that defines @ext, to be linked into the fixture. *)
let library ctx = parse ctx "define i32 @ext(i32 %a, i32 %b) { ret i32 %a }"

let target triple = Llvm_all_backends.initialize (); Llvm_target.Target.by_triple triple
let x86 = "x86_64-unknown-linux-gnu"
let machine ?cpu () = Machine.create ~triple:x86 ?cpu (target x86)
let layout () = Layout.of_string "e-i64:64"

(* [passes p m] and [emit m] make the target machine at once and run when given [()]. *)
let passes pipeline m =
  let tm = machine () and options = Llvm_passbuilder.create_passbuilder_options () in
  fun () -> Llvm_passbuilder.run_passes m pipeline tm options

let emit ?cpu m =
  let tm = machine ?cpu () in
  fun () -> Machine.emit_to_memory_buffer m Llvm_target.CodeGenFileType.ObjectFile tm

let optimise pipeline m = match passes pipeline m () with Ok () -> () | Error e -> failwith e

(* Debug information for @f, not yet attached to it. *)
type debug = {
  dib : DI.lldibuilder; file : llmetadata; cu : llmetadata; int_ty : llmetadata;
  sub : llmetadata; loc : llmetadata; var : llmetadata; expr : llmetadata;
}

let no_flags () = DI.diflags_get DI.DIFlag.Zero

let compile_unit dib file =
  DI.dibuild_create_compile_unit dib DI.DWARFSourceLanguageKind.C99 ~file_ref:file ~producer:"test"
    ~is_optimized:false ~flags:"" ~runtime_ver:0 ~split_name:"" DI.DWARFEmissionKind.Full ~dwoid:0
    ~di_inlining:false ~di_profiling:false ~sys_root:"" ~sdk:""

let subprogram dib file name =
  let ty = DI.dibuild_create_subroutine_type dib ~file ~param_types:[||] (no_flags ()) in
  DI.dibuild_create_function dib ~scope:file ~name ~linkage_name:name ~file ~line_no:1 ~ty
    ~is_local_to_unit:false ~is_definition:true ~scope_line:1 ~flags:(no_flags ()) ~is_optimized:false

let local dib ~scope ~file ~ty =
  DI.dibuild_create_auto_variable dib ~scope ~name:"n" ~file ~line:2 ~ty ~always_preserve:false
    (no_flags ()) ~align_in_bits:0

let debug t =
  let dib = DI.dibuilder t.m in
  let file = DI.dibuild_create_file dib ~filename:"a.c" ~directory:"/src" in
  let cu = compile_unit dib file in
  let int_ty = DI.dibuild_create_basic_type dib ~name:"int" ~size_in_bits:32 ~encoding:5 (no_flags ()) in
  let sub = subprogram dib file "f" in
  { dib; file; cu; int_ty; sub; loc = DI.dibuild_create_debug_location t.ctx ~line:2 ~column:3 ~scope:sub;
    var = local dib ~scope:sub ~file ~ty:int_ty; expr = DI.dibuild_expression dib [||] }
