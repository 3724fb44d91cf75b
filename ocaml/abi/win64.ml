open Passing

let rules (platform : Platform.t) ~msvc =
  let argument (shape : Shape.t) =
    match shape.form, shape.size with
    | Vector, _ -> Direct
    | (Integer | Pointer | Float), (1 | 2 | 4 | 8) -> if Shape.is_bool shape then Extended else Direct
    | _, (1 | 2 | 4 | 8) -> as_integer shape
    (* Clang gives an empty struct 4 bytes there. *)
    | _, 0 when msvc -> piece (Llvm.i32_type platform.context)
    | _ -> Indirect
  in
  (* These come back in XMM0. *)
  let result (shape : Shape.t) =
    match Llvm.classify_type shape.ty with
    | (Integer | Fp128) when shape.size = 16 -> piece Llvm.(vector_type (i64_type platform.context) 2)
    | _ -> argument shape
  in
  { result; argument = (fun ~named:_ -> argument) }
