(* Calls vector.c's functions, which take and return a small struct and a large one by value. Each is described by its
   natural type, and Llvm_abi passes the structs as this machine's C does. *)

open Llvm

let context = create_context ()
let m = create_module context "structs"
let double = double_type context
let ptr = pointer_type context
let point = struct_type context [| float_type context; float_type context |]
let vector = struct_type context [| double; double; double |]

let call_c name result arguments b =
  let natural = function_type result (Array.map type_of arguments) in
  Llvm_abi.build_call natural (Llvm_abi.declare_function name natural m) arguments name b

(* push(source, result) is [*result = unproject(project( *source), 12)]. *)
let () =
  let f = define_function "push" (function_type (void_type context) [| ptr; ptr |]) m in
  let b = builder_at_end context (entry_block f) in
  let on_screen = call_c "project" point [| build_load vector (param f 0) "source" b |] b in
  let pushed = call_c "unproject" vector [| on_screen; const_float double 12. |] b in
  ignore (build_store pushed (param f 1) b);
  ignore (build_ret_void b)

let () =
  let open Bigarray in
  let jit = Llvm_orc.create ~pipeline:"default<O2>" () in
  Llvm_orc.add_module jit m;
  let push =
    Llvm_orc.get_function jit "push" Llvm_orc.Signature.(bigarray float64 @-> bigarray float64 @-> returning void)
  in
  let source = Array1.of_array float64 c_layout [| 1.; 2.; 4. |] and result = Array1.create float64 c_layout 3 in
  push source result;
  List.iter (fun (name, v) -> Printf.printf "%s: %g %g %g\n" name v.{0} v.{1} v.{2})
    [ ("source", source); ("result", result) ]
