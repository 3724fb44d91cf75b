(* The unchecked casts here are sound, because a modern value is an immediate and a record never is. *)
type t = Obj.t
type typed = { raw : Llvm.llvalue; ty : Lltype.t }

let alone (raw : Llvm.llvalue) = Obj.repr raw
let typed raw ty = Obj.repr { raw; ty }
let is_alone = Obj.is_int
let raw v : Llvm.llvalue = if is_alone v then Obj.obj v else (Obj.obj v : typed).raw
let old_type v = if is_alone v then invalid_arg "Tagged.old_type" else (Obj.obj v : typed).ty
