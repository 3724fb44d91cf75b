(* What typed/typed.ml cannot compare with LLVM 14. *)

open Harness
open Llvm
open Scene

let global name m = Option.get (lookup_global name m)

let () = test "typed IR: a file with a byte-order mark and CRLF, read in a buffer that is kept" @@ fun () ->
  let comment = Version.either 20 "/* i1* */" "; i1*\r\n" in
  let text = "\xef\xbb\xbf@g = " ^ comment ^ " external global\r\n\ti8 * *\r\n@h = global i8* null" in
  let buffer = MemoryBuffer.of_string text in
  let m = Llvm_irreader.parse_ir_bitcode_or_assembly c buffer in
  check_type "i8***" (global "g" m);
  check_type "i8**" (global "h" m);
  MemoryBuffer.dispose buffer

let () = test "typed IR: opaque pointers among typed ones stay unknown" @@ fun () ->
  let mixed = "{ ptr, i8*, ptr addrspace(1) }" in
  check_type (mixed ^ "*") (global "g" (parse ("@g = external global " ^ mixed)))

let () = test "typed IR: a numbered struct, and a name for another type" @@ fun () ->
  let m = parse "%text = type i8*  %0 = type { %text, %0* }  @g = external global %0  @p = external global %0*" in
  let numbered = element_type (type_of (global "g" m)) in
  check "the fields are kept" (struct_element_types numbered = [| bytes; pointer_type numbered |]);
  check "the pointer is to it" (type_of (global "p" m) = pointer_type (pointer_type numbered))

let () = test "typed IR: a struct of the same name keeps its own fields, and lends no other layout" @@ fun () ->
  let own = named_struct_type c "taken" in
  struct_set_body own [| ints |] false;
  ignore (parse "%taken = type { i8* }");
  check_string "%taken = type { i32* }" (string_of_lltype own);
  check_type "ptr*" (global "g" (parse "%taken = type { i64, i8* }  @g = external global %taken*"))

let () = test "typed IR: after a link, the runtime's functions take the program's struct of that name" @@ fun () ->
  let { m; p; b; _ } = open_function () and own = named_struct_type c "cell" in
  struct_set_body own [| bytes |] false;
  let runtime = "%cell = type { i8* }  define i8* @head(%cell* %c) { %all = load %cell, %cell* %c  ret i8* null }" in
  Llvm_linker.link_modules' m (parse runtime);
  let head = find_function "head" m in
  check_misuse "Llvm.build_call" "i8* %p" (fun () -> build_call head [| p |] "" b);
  ignore (build_ret (build_call head [| build_alloca own "" b |] "" b) b);
  check_valid m

let () = test "typed IR: a debug intrinsic, which LLVM turns into a record, does not shift the calls" @@ fun () ->
  let m = parse {|
    declare void @llvm.dbg.value(metadata, metadata, metadata)
    define void @f(ptr %callee) {
      call void @llvm.dbg.value(metadata i8* null, metadata !{}, metadata !DIExpression())
      call i16* %callee()
      ret void
    }|} in
  check_type "i16*" (List.hd (instructions (find_function "f" m)))

let () = test "typed IR: a type nested too deeply is left unknown, and the rest is read" @@ fun () ->
  let deep = repeat 5000 "{" ^ "i8" ^ repeat 5000 "}" in
  let m = parse ("@deep = external global " ^ deep ^ "*  @next = external global i8*") in
  check_type "ptr*" (global "deep" m);
  check_type "i8**" (global "next" m)

let () = test "typed IR: get_module keeps the pointees too, and its mistakes have its name" @@ fun () ->
  let buffer = MemoryBuffer.of_string (output_of ~input:"@g = global i8* null" "llvm-as-14" []) in
  check_type "i8**" (global "g" (Llvm_bitreader.get_module c buffer));
  check_misuse "Llvm_bitreader.get_module" "buffer" (fun () -> Llvm_bitreader.get_module c buffer)
