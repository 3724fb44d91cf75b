(* Calls vector.c's [struct vector scale(struct vector, double)]. On x86-64 the
   argument is [byval], a copy on the stack, and the result goes to an [sret]
   pointer that the caller supplies. *)

open Llvm

let context = create_context ()
let m = create_module context "structs"
let double = double_type context
let ptr = pointer_type context
let vector = struct_type context [| double; double; double |]

(* triple(source, result) is [*result = scale( *source, 3)]. *)
let () =
  let scale_type = function_type (void_type context) [| ptr; ptr; double |] in
  let scale = declare_function "scale" scale_type m in
  let f = define_function "triple" (function_type (void_type context) [| ptr; ptr |]) m in
  let b = builder_at_end context (entry_block f) in
  let call = build_call scale_type scale [| param f 1; param f 0; const_float double 3. |] "" b in
  let mark index name =
    let attribute = create_type_attr context name vector in
    add_function_attr scale attribute (AttrIndex.Param index);
    add_call_site_attr call attribute (AttrIndex.Param index)
  in
  List.iteri mark [ "sret"; "byval" ];
  ignore (build_ret_void b)

let () =
  let open Bigarray in
  let jit = Llvm_orc.create () in
  Llvm_orc.add_module jit m;
  let triple =
    Llvm_orc.get_function jit "triple" Llvm_orc.Signature.(bigarray float64 @-> bigarray float64 @-> returning void)
  in
  let source = Array1.of_array float64 c_layout [| 1.; 2.; 3. |] and result = Array1.create float64 c_layout 3 in
  triple source result;
  List.iter (fun (name, v) -> Printf.printf "%s: %g %g %g\n" name v.{0} v.{1} v.{2})
    [ ("source", source); ("result", result) ]
