(* What the metadata is for: LLVM's passes and back end act on it. *)

open Llvm
open Llvm_mdbuilder
open Harness
open Nodes

let optimised passes m =
  Fixture.check_valid m;
  output_of ~input:(string_of_llmodule m) (Tools.path "opt") [ "-S"; "-passes=" ^ passes ]

let occurrences part text = List.length (List.filter (fun line -> contains line part) (String.split_on_char '\n' text))

let with_function text body =
  let m = Fixture.parse text in
  body (module_context m) m (Array.of_list (Fixture.instructions (Fixture.find_function "f" m)))

let store_then_load = {|
  define i32 @f(ptr %p, ptr %q) {
    store i32 1, ptr %p
    store float 0.0, ptr %q
    %n = load i32, ptr %p
    ret i32 %n
  } |}

let () = test "at work: TBAA lets O2 drop a load" @@ fun () ->
  with_function store_then_load @@ fun c m code ->
  check_int 1 (occurrences "load i32" (optimised "default<O2>" m));
  let parent = Tbaa.scalar c "char" ~parent:(Tbaa.root c "language") in
  let int = Tbaa.scalar c "int" ~parent and float = Tbaa.scalar c "float" ~parent in
  let pair = Tbaa.structure c "pair" [ 0, float; 4, int ] in
  List.iteri (fun i tag -> attach code.(i) "tbaa" tag) [ Tbaa.tag ~member_of:(pair, 4) c int; Tbaa.tag c float; Tbaa.tag c int ];
  check_contains "ret i32 1" (optimised "default<O2>" m);
  check_string "!0 = !{!1, !1, i64 0, i64 1}" (List.hd (lines c (Tbaa.tag ~constant:true c int)));
  refused "Tbaa.structure" "0" (fun () -> Tbaa.structure c "pair" [ 4, int; 0, int ])

let () = test "at work: alias scopes let O2 drop a load" @@ fun () ->
  with_function store_then_load @@ fun c m code ->
  let domain = Alias.domain c "f" in
  let scopes = tuple c [ Metadata (Alias.scope c "p" ~domain) ] in
  List.iteri (fun i kind -> attach code.(i) kind scopes) [ "alias.scope"; "noalias"; "alias.scope" ];
  check_contains "ret i32 1" (optimised "default<O2>" m);
  check_bool false (Alias.scope c "p" ~domain = Alias.scope c "p" ~domain)

let () = test "at work: a hint unrolls a loop" @@ fun () ->
  with_function {|
    declare void @step(i32)
    define void @f() {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      call void @step(i32 %i)
      %next = add i32 %i, 1
      %done = icmp eq i32 %next, 200
      br i1 %done, label %exit, label %loop
    exit:
      ret void
    } |} @@ fun c m code ->
  List.iter (fun (calls, hints) ->
      attach code.(5) "llvm.loop" (Loop.id c hints);
      check_int calls (occurrences "call void @step" (optimised "default<O2>" m)))
    [ 1, []; 4, [ Unroll_count 4 ]; 200, [ Unroll_full ] ]

let () = in_context "helpers: the other loop hints" @@ fun c ->
  check_lines c
    [ "!0 = distinct !{!0, !1, !2, !3, !4, !5, !6, !7, !8}"; {|!1 = !{!"llvm.loop.unroll.enable"}|};
      {|!2 = !{!"llvm.loop.unroll.disable"}|}; {|!3 = !{!"llvm.loop.vectorize.enable", i1 true}|};
      {|!4 = !{!"llvm.loop.vectorize.width", i32 8}|}; {|!5 = !{!"llvm.loop.interleave.count", i32 2}|};
      {|!6 = !{!"llvm.loop.distribute.enable", i1 false}|}; {|!7 = !{!"llvm.loop.mustprogress"}|}; {|!8 = !{!"own", i32 1}|} ]
    (Loop.id c [ Unroll true; Unroll false; Vectorize true; Vectorize_width 8; Interleave_count 2; Distribute false;
                 Must_progress; Property ("own", [ I32 1 ]) ]);
  refused "Loop.id" "0" (fun () -> Loop.id c [ Unroll_count 0 ])

let choice = {|
  define i1 @f(ptr %p, i1 %c) {
    %n = load i8, ptr %p
    %small = icmp ult i8 %n, 10
    br i1 %c, label %yes, label %no
  yes:
    ret i1 %small
  no:
    ret i1 %small
  } |}

let () = test "at work: a range decides a comparison" @@ fun () ->
  with_function choice @@ fun c m code ->
  attach code.(0) "range" (range (i8_type c) [ 0L, 2L; 5L, 10L ]);
  check_contains "ret i1 true" (optimised "default<O2>" m);
  check_lines c [ "!0 = !{i8 -128, i8 -1}" ] (range (i8_type c) [ -128L, 255L ]);
  List.iter (fun (part, ty, intervals) -> refused "range" part (fun () -> range (ty c) intervals))
    [ "256", i8_type, [ 0L, 256L ]; "empty", i8_type, [ -1L, 255L ]; "interval", i8_type, []; "float", float_type, [ 0L, 1L ] ]

let () = test "at work: weights give a branch its probability" @@ fun () ->
  with_function choice @@ fun c m code ->
  attach code.(2) "prof" (branch_weights c [ 3; 1 ]);
  check_contains "75.00%" (optimised "print<branch-prob>" m);
  refused "branch_weights" "-1" (fun () -> branch_weights c [ 1; -1 ]);
  refused "branch_weights" "weight" (fun () -> branch_weights c [])

let () = test "at work: debug info built through classes is valid DWARF" @@ fun () ->
  with_function "@block = global [8 x i8] zeroinitializer\ndefine void @f() { ret void }" @@ fun c m code ->
  let make ?distinct ?into cls fields = Metadata (node ?distinct ?into c cls fields) in
  let list elements = Metadata (tuple c elements) in
  let file = make DIFile [ "filename", String "a.f90"; "directory", String "/" ] in
  let cu = node c DICompileUnit [ "language", String "DW_LANG_Fortran90"; "file", file; "emissionKind", String "FullDebug" ] in
  let sub = node ~distinct:true c DISubprogram
      [ "name", String "f"; "file", file; "line", I32 1; "type", make DISubroutineType [ "types", list [ Null ] ];
        "spFlags", String "DISPFlagDefinition"; "unit", Metadata cu ] in
  let later = reserve c "cell" in
  let next = make DIDerivedType [ "tag", String "DW_TAG_pointer_type"; "baseType", Metadata later; "size", I32 64 ] in
  let member name offset ty =
    make DIDerivedType [ "tag", String "DW_TAG_member"; "name", String name; "baseType", ty; "offset", I32 offset ] in
  let text = make DIStringType [ "name", String "character(8)"; "size", I32 64 ] in
  let cell = make ~into:later DICompositeType
      [ "tag", String "DW_TAG_structure_type"; "name", String "cell"; "size", I32 128;
        "elements", list [ member "next" 0 next; member "label" 64 text ] ] in
  let common = make DICommonBlock [ "scope", Metadata sub; "name", String "shared"; "file", file; "line", I32 2 ] in
  let var = make ~distinct:true DIGlobalVariable [ "name", String "head"; "scope", common; "file", file; "type", cell ] in
  let global = node c DIGlobalVariableExpression [ "var", var; "expr", make DIExpression [] ] in
  update_field cu "globals" (list [ Metadata global ]);
  attach (Fixture.find_global "block" m) "dbg" global;
  attach (Fixture.find_function "f" m) "dbg" sub;
  attach code.(0) "dbg" (node c DILocation [ "line", I32 3; "scope", Metadata sub ]);
  name_node m "llvm.dbg.cu" cu;
  add_module_flag m Warning "Debug Info Version" (value_as_metadata (const_int (i32_type c) 3));
  Fixture.check_valid m;
  with_temp_file ".o" @@ fun path ->
  check_string "" (output_of ~input:(string_of_llmodule m) (Tools.path "llc") [ "-filetype=obj"; "-o"; path ]);
  check_contains "No errors." (output_of (Tools.path "llvm-dwarfdump") [ "--verify"; path ]);
  let dwarf = output_of (Tools.path "llvm-dwarfdump") [ path ] in
  List.iter (fun part -> check_contains part dwarf) [ "DW_TAG_common_block"; "DW_TAG_string_type"; {|"cell *"|} ]

let () = Version.test_since 22 "helpers: any instruction takes an attachment" @@ fun () ->
  with_function "define i64 @f(ptr %p) { %a = ptrtoaddr ptr %p to i64  ret i64 %a }" @@ fun c _ code ->
  attach code.(0) "note" (tuple c []);
  Fixture.check_ir "%a = ptrtoaddr ptr %p to i64, !note !0" code.(0)
