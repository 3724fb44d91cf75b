(* Constants and constant expressions. *)

open Llvm
open Scene

let literals () =
  let named = named_struct_type c "named" and text = "a\000\"\255" in
  struct_set_body named [| i32; ptr |] false;
  [ i1; i8; i64; i128 ] |> List.iter (fun ty ->
      List.iter (fun n -> show (const_int ty n)) [ 0; 1; -1 ];
      show (const_of_int64 ty (-1L) true);
      show (const_all_ones ty));
  List.iter (fun n -> show (const_int i128 n)) [ max_int; min_int ];
  show (const_of_int64 i128 Int64.min_int false);
  [ ("-101", 2); ("777", 8); ("123456789012345678901234567890", 10); ("fF", 16); ("zz", 36) ]
  |> List.iter (fun (digits, radix) -> show (const_int_of_string i128 digits radix));
  [ f32; f64; x86fp80_type c; fp128_type c; ppc_fp128_type c ] |> List.iter (fun ty ->
      List.iter (fun x -> show (const_float ty x)) [ 0.1; -0.; infinity; 1e300 ];
      List.iter (fun digits -> show (const_float_of_string ty digits)) [ "0.1"; "-1e-3"; "0x1.8p1" ]);
  List.iter (fun ty -> List.iter show [ const_null ty; undef ty; poison ty ]) [ i32; f64; far; pair; table; lanes i8 ];
  List.iter show
    [ const_pointer_null far; const_string c text; const_stringz c text; const_array i32 [||];
      const_array i32 [| int 1; int 2 |]; const_array ptr [| global |]; const_struct c [| int 1; global |];
      const_packed_struct c [| int 1; global |]; const_named_struct named [| int 1; global |];
      const_vector [| int 1; undef i32 |]; size_of table; align_of table ]

let expressions () =
  let address = const_ptrtoint global i64 and vector = constant_lanes [| 1; 2; 3; 4 |] in
  [ address; const_int i64 5 ] |> List.iter (fun x ->
      List.iter (fun f -> show (f x)) [ const_neg; const_nsw_neg; const_not ];
      [ const_add; const_nsw_add; const_nuw_add; const_sub; const_nsw_sub; const_nuw_sub; const_xor ]
      |> List.iter (fun f -> show (f x (const_int i64 3)));
      List.iter show
        [ const_trunc x i8; const_inttoptr x far; const_bitcast x f64; const_trunc_or_bitcast x i32;
          const_trunc_or_bitcast x f64; const_gep table global [| x; int 1; int 1 |];
          const_in_bounds_gep table global [| int 0; x |]; const_extractelement vector x;
          const_insertelement vector (int 9) x ]);
  List.iter show
    [ const_pointercast global i32; const_pointercast global far; const_extractelement vector (int 1);
      const_shufflevector vector (undef (lanes i32)) (constant_lanes [| 3; 4 |]) ]

let emit () =
  literals ();
  expressions ()
