(* Memory, addresses, vectors and aggregates. *)

open Llvm
open Scene

let memory () =
  within "memory" [ ptr; i64 ] @@ fun p ->
  [ i1; i64; f64; far; pair; table; lanes f32 ] |> List.iter (fun ty ->
      let slot = build_alloca ty "slot" b in
      show (build_store (build_load ty p.(0) "loaded" b) slot b);
      show (build_free (build_malloc ty "one" b) b);
      [ p.(1); int 1; int 9 ] |> List.iter (fun count ->
          show (build_array_alloca ty count "slots" b);
          (* The official bindings cut a count of 64 bits to 32. *)
          let count = build_trunc count i32 "count" b in
          show (build_array_malloc ty count "many" b);
          show (build_array_malloc ty count "" b)));
  [ ("", ""); ("text", "s"); ("\"\\\n\255", "s") ] |> List.iter @@ fun (text, name) ->
  show (build_global_string text name b);
  show (build_global_stringptr text name b)

let atomics () =
  within "atomics" [ ptr; i32; f64 ] @@ fun p ->
  let update value op =
    AtomicOrdering.[ Monotonic; Acquire; Release; AcqiureRelease; SequentiallyConsistent ] |> List.iter @@ fun ordering ->
    List.iter (fun single -> show (build_atomicrmw op p.(0) value ordering single "old" b)) [ false; true ]
  in
  List.iter (update p.(1))
    AtomicRMWBinOp.[ Xchg; Add; Sub; And; Nand; Or; Xor; Max; Min; UMax; UMin; UInc_Wrap; UDec_Wrap; USub_Cond; USub_Sat ];
  List.iter (update p.(2)) AtomicRMWBinOp.[ Xchg; FAdd; FSub; FMax; FMin; FMaximum; FMinimum ];
  update p.(0) AtomicRMWBinOp.Xchg

let addresses () =
  within "addresses" [ ptr; i64; lanes i64 ] @@ fun p ->
  let paths =
    [ [||]; [| int 0 |]; [| int (-1) |]; [| p.(1); p.(1) |]; [| int 0; int 2; int 1 |]; [| p.(2); int 1; int 0 |];
      [| int 0; int 1; constant_lanes [| 1; 1; 1; 1 |] |] ]
  in
  samples p.(0) |> List.iter @@ fun base ->
  paths |> List.iter (fun path ->
      show (build_gep table base path "at" b);
      show (build_in_bounds_gep table base path "at" b));
  List.iter (fun (ty, n) -> show (build_struct_gep ty base n "field" b)) [ (pair, 0); (pair, 1); (table, 2) ];
  show (build_ptrdiff pair base global "distance" b)

let vectors () =
  within "vectors" [ lanes i32; i32; i1; lanes i1 ] @@ fun p ->
  samples p.(0) |> List.iter @@ fun v ->
  [ p.(1); int 2; const_int i64 9 ] |> List.iter (fun index ->
      show (build_extractelement v index "lane" b);
      show (build_insertelement v (int 5) index "with" b));
  [ constant_lanes [| 7; 0 |]; const_vector [| int 4; poison i32; undef i32 |]; const_null (vector_type i32 8) ]
  |> List.iter (fun mask -> show (build_shufflevector v (constant_lanes [| 1; 2; 3; 4 |]) mask "mixed" b));
  List.iter (fun c -> show (build_select c v (const_null (lanes i32)) "chosen" b)) (samples p.(2) @ samples p.(3))

let aggregates () =
  within "aggregates" [ table; pair ] @@ fun p ->
  [ p.(0); const_null table; undef table ] |> List.iter @@ fun rows ->
  let row = build_extractvalue rows 2 "row" b in
  show (build_extractvalue row 1 "field" b);
  show (build_insertvalue rows p.(1) 0 "rows" b);
  show (build_insertvalue row (int 3) 0 "row" b)

let emit () =
  memory ();
  atomics ();
  addresses ();
  vectors ();
  aggregates ()
