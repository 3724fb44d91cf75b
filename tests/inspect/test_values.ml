open Llvm
open Llvm_inspect
open Harness
open Scene

let () = with_ir "values: text, names and types" @@ fun m f ->
  let double = instruction "double" f and counter = Fixture.find_global "counter" m in
  check_string "%double = add i32 %x, %x" (Value.text double);
  check_values [ "%x"; "%0"; "@f"; "0" ] [ param f 0; param f 1; f; Option.get (global_initializer counter) ];
  check_bool true (Value.name (param f 0) = Some "x" && Value.name (param f 1) = None);
  Value.set_name "y z" (param f 1);
  check_values [ {|%"y z"|} ] [ param f 1 ];
  check_blocks [ "%entry"; "%0"; "%done" ] (List.of_seq (blocks f));
  Fixture.check_type "ptr" (Value.ty counter);
  check_bool true (Value.global_type counter = Some (Value.ty double) && Value.global_type double = None);
  refused "Value.set_name" "named" (fun () -> Value.set_name "one" (const_int (Value.ty double) 1))

let () = with_ir "values: kinds and places" @@ fun m f ->
  let entry = entry_block f in
  let questions =
    Value.[ "global", is_global; "function", is_function; "block", is_block; "argument", is_argument;
            "instruction", is_instruction; "constant", is_constant; "declaration", is_declaration;
            "in m", (fun v -> parent_module v = Some m); "in f", (fun v -> parent_function v = Some f);
            "in entry", (fun v -> parent_block v = Some entry) ] in
  List.iter (fun (want, v) -> check_strings want (List.map fst (List.filter (fun (_, holds) -> holds v) questions)))
    [ [ "global"; "function"; "constant"; "in m" ], f;
      [ "global"; "function"; "constant"; "declaration"; "in m" ], Fixture.find_function "resolve" m;
      [ "global"; "constant"; "declaration"; "in m" ], Fixture.find_global "outside" m;
      [ "block"; "in m"; "in f" ], value_of_block entry;
      [ "argument"; "in m"; "in f" ], param f 0;
      [ "instruction"; "in m"; "in f"; "in entry" ], instruction "small" f;
      [ "instruction" ], Instruction.clone (instruction "small" f);
      [ "constant" ], const_null (type_of f) ]

let () = with_ir "values: linkage, visibility and DLL storage" @@ fun m f ->
  let counter = Fixture.find_global "counter" m and x = param f 0 in
  check_bool true Value.(linkage counter = Some Internal && linkage x = None);
  check_bool true Value.(visibility x = None && dll_storage_class x = None);
  Fixture.check_warns (module_context m) "internal" (fun () -> Value.set_visibility Hidden counter);
  Value.(set_linkage Weak counter; set_visibility Protected counter; set_dll_storage_class DLLExport counter);
  Fixture.check_ir "@counter = weak protected dllexport global i32 0" counter;
  check_bool true Value.(visibility counter = Some Protected && dll_storage_class counter = Some DLLExport);
  refused "Value.set_linkage" "a global" (fun () -> Value.set_linkage Private x);
  dispose_module m;
  refused "Value.linkage" "deleted" (fun () -> Value.linkage counter);
  refused "view" "deleted" (fun () -> view f)

let () = with_ir "values: an operand knows its instruction and index" @@ fun m f ->
  let small = instruction "small" f in
  let second = List.nth (List.of_seq (operands small)) 1 in
  check_int 1 (Operand.index second);
  check_values [ "10"; "%small"; "%small" ] Operand.[ value second; user second; Option.get (instruction second) ];
  Operand.set second (param f 1);
  Fixture.check_ir "%small = icmp ult i32 %x, %0" small;
  refused "Operand.set" "ptr @f" (fun () -> Operand.set (operand_use (instruction "double" f) 0) f);
  check_bool true (Operand.instruction (operand_use (Fixture.find_global "counter" m) 0) = None)

let () = test "types: names, sizes and elements" @@ fun () ->
  let c = create_context () in
  let i8 = i8_type c and ptr = pointer_type c and pair = named_struct_type c "pair" in
  struct_set_body pair [| i8; ptr |] false;
  let check_elements want ty = check_strings want (List.of_seq (Seq.map Type.text (Type.elements ty))) in
  check_elements [ "i8"; "ptr" ] pair;
  check_elements [ "ptr"; "i8" ] (function_type ptr [| i8 |]);
  check_elements [] i8;
  check_bool true Type.(name pair = Some "pair" && name i8 = None && element (array_type i8 3) = i8);
  let all = [ ptr; pair; array_type i8 3; vector_type (half_type c) 4; function_type i8 [||] ] in
  Type.[ is_pointer; is_struct; is_array; is_vector; is_function ]
  |> List.iteri (fun i holds -> check_bool true (List.filter holds all = [ List.nth all i ]));
  check_bool true (List.map Type.length all = [ None; Some 2; Some 3; Some 4; None ]);
  check_bool true (List.map Type.width (i8 :: all) = [ Some 8; None; None; None; Some 64; None ]);
  refused "Type.element" "pointers are opaque" (fun () -> Type.element ptr);
  refused "Type.elements" "Value.global_type" (fun () -> Type.elements ptr);
  refused "Type.element" "i8" (fun () -> Type.element i8)

let effects = {|
  declare void @unknown()
  declare i32 @pure() memory(none) nounwind willreturn
  define void @f(ptr %p, float %x) {
    %1 = phi i32
    fneg float %x
    fadd float %x, %x
    load i32, ptr %p
    load volatile i32, ptr %p
    store i32 0, ptr %p
    ptrtoint ptr %p to i64
    call void @unknown()
    call i32 @pure()
    ret void
  } |}

let traits i =
  let category : Op.category -> string = function
    | Terminator -> "terminator" | Unary -> "unary" | Binary -> "binary" | Memory -> "memory" | Cast -> "cast"
    | Other -> "other" in
  Instruction.[ "phi", is_phi; "value", defines_value; "effects", has_side_effects; "reads", reads_memory;
                "writes", writes_memory ]
  |> List.filter_map (fun (word, holds) -> if holds i then Some word else None)
  |> List.append [ Instruction.opcode_name i; category (Instruction.category i) ]
  |> String.concat " "

let () = with_ir ~text:effects "instructions: classes and effects" @@ fun _ f ->
  let want =
    [ "phi other phi value"; "fneg unary value"; "fadd binary value"; "load memory value reads";
      "load memory value effects reads writes"; "store memory effects writes"; "ptrtoint cast value";
      "call other effects reads writes"; "call other value"; "ret terminator" ] in
  check_strings want (List.map traits (Fixture.instructions f));
  check_strings want (List.map (fun i -> traits (Instruction.clone i)) (Fixture.instructions f));
  refused "Instruction.is_phi" "an instruction" (fun () -> Instruction.is_phi f);
  dispose_context (value_context f)

let () = test "instructions: the effects of unfinished and ill-formed calls" @@ fun () ->
  let { Fixture.c; m; f; b; _ } = Fixture.open_function [] in
  let signature = function_type (void_type c) [||] and empty = append_block c "empty" f in
  let copy = build_call signature (declare_function "llvm.memcpy.p0.p0.i64" signature m) [||] "" b in
  check_string "call other effects reads writes" (traits copy);
  check_bool true (Instruction.has_side_effects (build_invoke signature f [||] empty empty "" b))

let () = with_ir "instructions: a clone is inserted, or freed with its context" @@ fun m f ->
  let double = instruction "double" f in
  let copy = Instruction.clone double and spare = Instruction.clone double in
  check_bool true (Instruction.parent copy = None && Value.name copy = None);
  Instruction.insert ~name:"copy" copy ~at:(Before double);
  check_bool true (Instruction.parent copy = Some (entry_block f) && instr_succ copy = Before double);
  Fixture.check_ir "%copy = add i32 %x, %x" copy;
  refused "Instruction.insert" "already" (fun () -> Instruction.insert copy ~at:(Before double));
  refused "Instruction.clone" "an instruction" (fun () -> Instruction.clone f);
  dispose_context (module_context m);
  refused "Value.text" "disposed" (fun () -> Value.text spare)

let located = {|
  define void @f() !dbg !1 {
    %inlined = alloca i8, !dbg !DILocation(line: 7, column: 2, scope: !2, inlinedAt: !3)
    %bare = alloca i8
    ret void, !dbg !3
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!5}
  !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !4)
  !1 = distinct !DISubprogram(type: !DISubroutineType(types: null), name: "f", file: !4, line: 3, unit: !0, spFlags: DISPFlagDefinition)
  !2 = distinct !DISubprogram(type: !DISubroutineType(types: null), file: !DIFile(filename: "b.h", directory: "/lib"), unit: !0, spFlags: DISPFlagDefinition)
  !3 = !DILocation(line: 4, column: 9, scope: !1)
  !4 = !DIFile(filename: "a.c", directory: "/src")
  !5 = !{i32 2, !"Debug Info Version", i32 3} |}

let () = with_ir ~text:located "locations: of a function, and of inlined code" @@ fun _ f ->
  let rec chain = function
    | None -> []
    | Some (place : Location.t) -> Filename.concat place.directory (Location.to_string place) :: chain place.inlined_at in
  let copy = Instruction.clone (instruction "inlined" f) in
  Instruction.insert copy ~at:(Before (Option.get (block_terminator (entry_block f))));
  List.iter (fun (want, v) -> check_strings want (chain (Location.of_value v)))
    [ [ "/src/a.c:3" ], f; [ "/lib/b.h:7:2"; "/src/a.c:4:9" ], copy; [], instruction "bare" f; [], const_null (type_of f) ]

let () = with_ir "opcodes: an instruction's has a name and a class" @@ fun _ f ->
  let small = instruction "small" f in
  check "it is a comparison" (Op.of_instruction small = Op.ICmp && Value.view small = Llvm_inspect.view small);
  check_strings [ "getelementptr"; "va_arg"; "cmpxchg" ] (List.map Op.name [ GetElementPtr; VAArg; AtomicCmpXchg ]);
  check "the classes"
    (List.map Op.category [ CallBr; FNeg; Xor; Fence; PtrToAddr; Freeze ]
     = [ Terminator; Unary; Binary; Memory; Cast; Other ])
