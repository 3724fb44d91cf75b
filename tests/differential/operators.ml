(* Arithmetic, comparisons and casts, on each kind of type that they take. *)

open Llvm
open Scene

let on_each title types body = within title types (Array.iter (fun parameter -> body (samples parameter)))
let unary title types builds = on_each title types (List.iter (fun x -> List.iter (fun f -> show (f x "r" b)) builds))

let binary title types builds =
  on_each title types @@ fun values ->
  List.iter (fun f -> List.iter (fun x -> List.iter (fun y -> show (f x y "r" b)) values) values) builds

let integers = [ i1; i32; i128; lanes i8 ]
let floats = [ f32; f64; fp128_type c; lanes f32 ]
let pointers = [ ptr; far; lanes ptr ]

let arithmetic () =
  binary "integers" integers
    [ build_add; build_nsw_add; build_nuw_add; build_sub; build_nsw_sub; build_nuw_sub; build_mul; build_nsw_mul;
      build_nuw_mul; build_udiv; build_sdiv; build_exact_sdiv; build_urem; build_srem; build_shl; build_lshr;
      build_ashr; build_and; build_or; build_xor ];
  binary "floats" floats [ build_fadd; build_fsub; build_fmul; build_fdiv; build_frem ];
  unary "negations" integers [ build_neg; build_nsw_neg; build_not; build_freeze ];
  unary "float_negations" floats [ build_fneg; build_freeze ]

let comparisons () =
  binary "icmp" (integers @ pointers) (List.map build_icmp Icmp.[ Eq; Ne; Ugt; Uge; Ult; Ule; Sgt; Sge; Slt; Sle ]);
  binary "fcmp" floats
    (List.map build_fcmp Fcmp.[ False; Oeq; Ogt; Oge; Olt; Ole; One; Ord; Uno; Ueq; Ugt; Uge; Ult; Ule; Une; True ]);
  unary "null_tests" (integers @ pointers) [ build_is_null; build_is_not_null ]

(* Each cast is tried on scalars, on vectors, and to the operand's own type where that is allowed. *)
let cast ?(to_itself = true) title build pairs =
  let pairs = pairs @ List.map (fun (source, target) -> (lanes source, lanes target)) pairs in
  within title (List.map fst pairs) @@ fun parameters ->
  pairs |> List.iteri @@ fun n (source, target) ->
  samples parameters.(n) |> List.iter @@ fun x ->
  show (build x target "r" b);
  if to_itself then show (build x source "r" b)

let casts () =
  let wider = [ (i1, i32); (i32, i128) ] and narrower = [ (i32, i1); (i128, i8) ] and alike = [ (i32, f32) ] in
  cast "trunc" build_trunc narrower;
  cast "zext" build_zext wider;
  cast "sext" build_sext wider;
  cast "fptoui" build_fptoui [ (f64, i8) ];
  cast "fptosi" build_fptosi [ (f32, i64) ];
  cast ~to_itself:false "uitofp" build_uitofp [ (i8, f64) ];
  cast "sitofp" build_sitofp [ (i64, f32) ];
  cast "fptrunc" build_fptrunc [ (f64, f32) ];
  cast "fpext" build_fpext [ (f32, f64) ];
  cast "ptrtoint" build_ptrtoint [ (ptr, i64); (far, i8) ];
  cast "inttoptr" build_inttoptr [ (i64, ptr); (i8, far) ];
  cast "bitcast" build_bitcast [ (i32, f32); (f64, i64) ];
  cast "zext_or_bitcast" build_zext_or_bitcast (alike @ wider);
  cast "sext_or_bitcast" build_sext_or_bitcast (alike @ wider);
  cast "trunc_or_bitcast" build_trunc_or_bitcast (alike @ narrower);
  cast "pointercast" build_pointercast [ (ptr, i32); (ptr, far) ];
  cast "intcast" build_intcast (wider @ narrower);
  cast "fpcast" build_fpcast [ (f32, f64); (f64, f32) ];
  unary "reshape" [ lanes i8; i32 ] [ (fun x -> build_bitcast x (vector_type (i16_type c) 2)) ]

let emit () =
  arithmetic ();
  comparisons ();
  casts ()
