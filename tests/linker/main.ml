open Llvm
open Llvm_linker
open Llvm_transform_utils
open Harness
open Fixture

let program () = parse "declare i32 @ext() define i32 @f() { %r = call i32 @ext() ret i32 %r } @g = global i32 1"
let beside m text = parse ~context:(module_context m) text
let library m = beside m "define i32 @ext() { ret i32 7 }"

let () = test "link: a definition replaces its declaration" @@ fun () ->
  [ link_modules; link_modules' ] |> List.iter (fun link ->
      let m = program () in
      let declaration = find_function "ext" m and call = find_instruction "r" (find_function "f" m) in
      link m (library m);
      check_valid m;
      check "the call has the definition" (operand call 0 == find_function "ext" m && not (is_declaration (operand call 0)));
      check_raises [ "Misuse" ] (fun () -> value_name declaration))

let () = test "link: the source is consumed" @@ fun () ->
  let m = program () in
  let source = library m in
  let ext = find_function "ext" source in
  link_modules m source;
  check_raises [ "Misuse" ] (fun () -> dispose_module source);
  check_raises [ "Misuse" ] (fun () -> value_name ext)

let () = test "link: the destination may be unfinished" @@ fun () ->
  let { m; b; _ } = open_function [] in
  link_modules m (library m);
  ignore (build_ret_void b);
  check_valid m

let () = test "link: a symbol defined twice is an error" @@ fun () ->
  let m = program () in
  let source = beside m "@g = global i32 2" in
  check_raises [ "Llvm_linker.Error"; "multiply defined" ] (fun () -> link_modules m source);
  check_raises [ "Misuse" ] (fun () -> dispose_module source);
  check_ir "@g = global i32 1" (find_global "g" m)

let () = test "link: a refusal leaves both modules" @@ fun () ->
  let m = program () in
  let alien = library (program ()) in
  check_misuse "Llvm_linker.link_modules" "itself" (fun () -> link_modules m m);
  check_misuse "Llvm_linker.link_modules" "context" (fun () -> link_modules m alien);
  List.iter check_valid [ m; alien ];
  Strays.each (fun source ->
      check_misuse "Llvm_linker.link_modules" "outside" (fun () -> link_modules (beside source "") source))

let () = test "link: a malformed flag or appending variable is refused" @@ fun () ->
  let flag = ( ^ ) "!llvm.module.flags = !{!0}  !0 = " in
  [ flag "!{}", "a behaviour, a key and a value";
    flag {|!{i32 3, !"k", i32 1}|}, "a node of a key and a value";
    flag {|!{i32 5, !"k", i32 1}|}, "a node to append";
    flag {|!{i32 7, !"k", !"v"}|}, "an integer";
    "@a = appending global i32 0", "is not an array";
    "@llvm.global_ctors = appending global [1 x i32] [i32 1]", "expected structs" ]
  |> List.iter (fun (text, why) ->
      let m = parse text in
      check_misuse "Llvm_linker.link_modules" why (fun () -> link_modules m (beside m text)))

let () = test "link: handles in the destination live on, but for what is replaced" @@ fun () ->
  let m = parse {|define weak i32 @ext(i32 %x) { %old = add i32 %x, 1 ret i32 %old }
    define i32 @f() { %kept = freeze i32 1 ret i32 %kept }|} in
  let weak = find_function "ext" m and kept = find_instruction "kept" (find_function "f" m) in
  let doomed = [ param weak 0; find_instruction "old" weak; value_of_block (entry_block weak) ] in
  link_modules m (beside m "define i32 @ext(i32 %y) { ret i32 %y }");
  List.iter (fun value -> check_misuse "Llvm.type_of" "deleted" (fun () -> type_of value)) doomed;
  check_ir "%kept = freeze i32 1" kept

let () = test "link: a larger comdat drives out every member of the smaller" @@ fun () ->
  let m = parse {|$c = comdat largest  @c = global i8 0, comdat
    define i32 @member() comdat($c) { %r = freeze i32 1 ret i32 %r }|} in
  let inside = find_instruction "r" (find_function "member" m) in
  link_all m [ library m; beside m "$c = comdat any  @c = global i64 0, comdat" ];
  check_ir "@c = global i64 0, comdat" (find_global "c" m);
  check "the member is gone" (lookup_function "member" m = None);
  check_misuse "Llvm.type_of" "deleted" (fun () -> type_of inside)

let parts = [
  {|%pair = type { i32, i32 }  @first = internal global %pair zeroinitializer
    @list = appending global [1 x ptr] [ptr @first]
    @later = external global i32  declare i32 @inline()  define weak i32 @ext() { %r = call i32 @inline() ret i32 %r }|};
  {|$inline = comdat any  @first = internal global i8 1  @list = appending global [1 x ptr] [ptr @first]
    define linkonce_odr i32 @inline() comdat { ret i32 2 }  define linkonce_odr void @unused() { ret void }|};
  {|$inline = comdat any  @later = global i32 3  @other = alias i32, ptr @later  @g = external global i32
    define linkonce_odr i32 @inline() comdat { ret i32 2 }  define i32 @ext() { %r = load i32, ptr @g ret i32 %r }|} ]

let () = test "link_all: the result is that of linking one module at a time" @@ fun () ->
  let linked link =
    let m = program () in
    link m (List.map (beside m) parts);
    check_valid m;
    m
  in
  let m = linked link_all and names fold m = List.rev (fold (fun all global -> value_name global :: all) [] m) in
  check_string (string_of_llmodule (linked (fun m -> List.iter (link_modules m)))) (string_of_llmodule m);
  check_strings [ "f"; "inline"; "ext" ] (names fold_left_functions m);
  check_contains "[2 x ptr] [ptr @first, ptr @first." (string_of_llvalue (find_global "list" m));
  check_strings [ "other" ] (names fold_left_aliases m)

let () = test "link_all: an error consumes every source, and keeps those before it" @@ fun () ->
  let m = program () in
  let sources = [ library m; beside m "@g = global i32 2"; beside m "define void @late() { ret void }" ] in
  let late = entry_block (find_function "late" (List.nth sources 2)) in
  check_raises [ "Llvm_linker.Error"; "multiply defined" ] (fun () -> link_all m sources);
  List.iter (fun source -> check_raises [ "Misuse" ] (fun () -> dispose_module source)) sources;
  check_misuse "Llvm.block_parent" "deleted" (fun () -> block_parent late);
  check "the first is in" (not (is_declaration (find_function "ext" m)));
  check_valid m

let () = test "link_all: a refusal consumes none" @@ fun () ->
  let m = program () in
  let source = library m and text = string_of_llmodule m in
  check_misuse "Llvm_linker.link_all" "twice" (fun () -> link_all m [ source; source ]);
  check_misuse "Llvm_linker.link_all" "itself" (fun () -> link_all m [ source; m ]);
  link_all m [];
  check_string text (string_of_llmodule m);
  check_valid source

let () = test "clone: the copy is equal and independent" @@ fun () ->
  let m = program () in
  let text = string_of_llmodule m and copy = clone_module m in
  check "they share a context" (module_context copy == module_context m);
  dispose_module m;
  check_string text (string_of_llmodule copy)

let () = test "clone: the address of a block may come before its function" @@ fun () ->
  let m = parse {|@table = global [1 x ptr] [ptr blockaddress(@later, %target)]
    define ptr @earlier() prefix ptr blockaddress(@later, %target) { ret ptr blockaddress(@later, %target), !note !0 }
    define void @later(ptr %p) { indirectbr ptr %p, [label %target] target: ret void }
    !0 = !{ptr blockaddress(@later, %target)}|} in
  let text = string_of_llmodule m and copy = clone_module m in
  dispose_module m;
  check_string text (string_of_llmodule copy);
  check_valid copy

let () = test "clone: a value from outside its function is refused" @@ fun () ->
  Strays.each (fun m -> check_misuse "Llvm_transform_utils.clone_module" "outside" (fun () -> clone_module m))

let () = test "an intrinsic that both modules misname is refused" @@ fun () ->
  let c = create_context () in
  let misnaming () =
    let m = create_module c "m" and i32 = i32_type c in
    ignore (declare_function "llvm.ctpop" (function_type i32 [| i32 |]) m);
    m
  in
  check_raises [ "Misuse"; "misnamed" ] (fun () -> Llvm_linker.link_modules (misnaming ()) (misnaming ()))

let definitions m =
  let describe f = value_name f ^ if linkage f = Internal then " internal" else "" in
  List.sort compare (fold_left_functions (fun all f -> if is_declaration f then all else describe f :: all) [] m)

(* The first needs the last, which needs the second and then the first again. *)
let members m =
  List.map (beside m)
    [ "declare void @deep() define i32 @ext() { call void @deep() ret i32 7 } define void @back() { ret void }";
      "define void @spare() { ret void } define linkonce_odr void @shared() unnamed_addr { ret void }";
      {|declare void @shared() unnamed_addr declare void @back()
       define void @deep() { call void @shared() call void @back() ret void }|} ]

let () = test "link_libraries: only what is needed, in whatever order" @@ fun () ->
  [ Fun.id; List.rev ] |> List.iter @@ fun order ->
  let m = program () in
  let sources = order (members m) in
  link_libraries m sources;
  check_valid m;
  check_strings [ "back"; "deep"; "ext"; "f"; "shared" ] (definitions m);
  check_contains "linkonce_odr void @shared() unnamed_addr" (string_of_llmodule m);
  List.iter (fun source -> check_raises [ "Misuse" ] (fun () -> dispose_module source)) sources

let () = test "link_libraries: what the sources define becomes internal, once all are linked" @@ fun () ->
  let linked only_needed = let m = program () in link_libraries ~only_needed ~internalize:true m (List.rev (members m)); m in
  check_strings [ "back internal"; "deep internal"; "ext internal"; "f"; "shared internal" ] (definitions (linked true));
  check_strings [ "back internal"; "deep internal"; "ext internal"; "f"; "shared internal"; "spare internal" ]
    (definitions (linked false))

let () = test "link_libraries: sources that conflict are all freed" @@ fun () ->
  let m = program () in
  let sources = [ library m; library m; library m ] in
  check_raises [ "Llvm_linker.Error"; "ext" ] (fun () -> link_libraries m sources);
  check_strings [ "f" ] (definitions m);
  List.iter (fun source -> check_raises [ "Misuse" ] (fun () -> dispose_module source)) sources

let () = test "link: a source on which LLVM would crash is refused, and stays" @@ fun () ->
  let refused part text spoil =
    let m = program () in
    let source = beside m text in
    spoil source;
    let before = string_of_llmodule source in
    check_misuse "Llvm_linker.link_modules" part (fun () -> link_modules m source);
    check_string before (string_of_llmodule source)
  in
  refused "is local, and needs an initializer" "@v = external global i8" (fun m -> set_linkage Internal (find_global "v" m));
  refused "stands for a declaration" "@v = external global i8  @a = alias i8, ptr @v" ignore;
  refused "holds the address of a block"
    "define void @h() { br label %far far: ret void }  !named = !{!0}  !0 = !{ptr blockaddress(@h, %far)}" ignore

let () = run "linker"
