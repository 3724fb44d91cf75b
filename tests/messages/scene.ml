(* An open function that returns an i32, with a parameter of each common type. *)

open Llvm

type t = {
  c : llcontext; m : llmodule; f : llvalue; entry : llbasicblock; b : llbuilder; i32 : lltype;
  n : llvalue; wide : llvalue; x : llvalue; single : llvalue; p : llvalue; flag : llvalue;
}

let fresh () =
  let { Fixture.c; m; f; entry; b } =
    Fixture.open_function ~returns:i32_type
      [ "n", i32_type; "wide", i64_type; "x", double_type; "single", float_type; "p", pointer_type; "flag", i1_type ]
  in
  let at = param f in
  { c; m; f; entry; b; i32 = i32_type c; n = at 0; wide = at 1; x = at 2; single = at 3; p = at 4; flag = at 5 }

let identity = "define i32 @f(i32 %x) { ret i32 %x }"
