open Instructions

let set_opaque_pointers c opaque =
  Passes.Llvm.set_opaque_pointers c opaque;
  Lltype.opaque_pointers c := opaque

let pointer_type2 c = Lltype.recover (Passes.Llvm.pointer_type2 c)
let qualified_pointer_type2 c space = Lltype.recover (Passes.Llvm.qualified_pointer_type2 c space)

(* Anything but a pointer is left for the operation to refuse. *)
let cast ty p =
  let modern = Lltype.raw (Llvalue.type_of p) in
  if Llvm.classify_type modern = Pointer then Llvalue.view (Lltype.pointing_to ty modern) (Llvalue.raw p) else p

let const_gep2 ty p = Constants.const_gep (cast ty p)

let add_alias2 m ty space p =
  Globals.add_alias m (Mistake.within "add_alias2" @@ fun () -> Lltype.pointer ~space ty) (cast ty p)

let build_load2 ty p = build_load (cast ty p)
let build_gep2 ty p = build_gep (cast ty p)
let build_in_bounds_gep2 ty p = build_in_bounds_gep (cast ty p)
let build_struct_gep2 ty p = build_struct_gep (cast ty p)
let build_ptrdiff2 ty p q = build_ptrdiff (cast ty p) (cast ty q)
let build_call2 ty f = build_call (cast ty f)
let build_invoke2 ty f = build_invoke (cast ty f)
