open Llvm
open Harness
open Fixture

let classes =
  ValueClass.
    [ (User, "user"); (GlobalValue, "global"); (GlobalObject, "object"); (ConstantDataSequential, "data");
      (ConstantTokenNone, "none"); (ConstantPtrAuth, "ptrauth"); (ValueAsMetadata, "wrapped"); (UnaryInstruction, "unary");
      (UnaryOperator, "fneg"); (BinaryOperator, "binary"); (CastInst, "cast"); (CmpInst, "cmp"); (FuncletPadInst, "pad");
      (IntrinsicInst, "intrinsic"); (MemIntrinsic, "mem"); (MemCpyInst, "memcpy"); (MemMoveInst, "memmove");
      (MemSetInst, "memset"); (DbgInfoIntrinsic, "dbg"); (DbgVariableIntrinsic, "variable"); (DbgDeclareInst, "declare");
      (DbgLabelInst, "label") ]

let check_classes want value =
  check_string want (String.concat " " (List.map snd (List.filter (fun (cls, _) -> is_a cls value) classes)))

let () = test "value classes: instructions" @@ fun () ->
  let m =
    parse
      {|define void @f(ptr %p, float %x) {
          fneg float %x
          fadd float %x, %x
          ptrtoint ptr %p to i64
          fcmp olt float %x, %x
          load i8, ptr %p
          cleanuppad within none []
          call void @llvm.memcpy(ptr %p, ptr %p, i64 1, i1 false)
          call void @llvm.memmove(ptr %p, ptr %p, i64 1, i1 false)
          call void @llvm.memset(ptr %p, i8 0, i64 1, i1 false)
          ret void }|}
  in
  let all = instructions (find_function "f" m) in
  List.iter2 check_classes
    [ "user unary fneg"; "user binary"; "user unary cast"; "user cmp"; "user unary"; "user pad"; "user intrinsic mem memcpy";
      "user intrinsic mem memmove"; "user intrinsic mem memset"; "user" ]
    all;
  check_classes "user none" (operand (List.nth all 5) 0)

let () = test "value classes: constants and globals" @@ fun () ->
  let m = parse "@g = global ptr ptrauth (ptr null, i32 0)\n@a = alias i8, ptr @g" in
  check_classes "user global object" (find_global "g" m);
  check_classes "user global" (Option.get (lookup_alias "a" m));
  check_classes "user ptrauth" (Option.get (global_initializer (find_global "g" m)));
  check_classes "user data" (const_string (module_context m) "text")

let () = test "value classes: debug intrinsics" @@ fun () ->
  let { c; m; f; b; _ } = open_function [ "p", pointer_type ] in
  let wrapped = metadata_as_value c (value_as_metadata (param f 0)) and node = mdnode c [||] in
  let call name arguments =
    let ty = function_type (void_type c) (Array.map type_of arguments) in
    build_call ty (declare_function name ty m) arguments "" b
  in
  check_classes "" (param f 0);
  check_classes "wrapped" wrapped;
  check_classes "user intrinsic dbg variable declare" (call "llvm.dbg.declare" [| wrapped; node; node |]);
  check_classes "user intrinsic dbg variable" (call "llvm.dbg.value" [| wrapped; node; node |]);
  check_classes "user intrinsic dbg label" (call "llvm.dbg.label" [| node |])
