(* The texts and files that the testers start from. *)

open Llvm

let read name = Harness.read_file (Printf.sprintf "%s/samples/%s" (Filename.dirname Sys.executable_name) name)
let usual = read "usual.ll"
let exotic = read "exotic.ll"

(* The only code that ever runs. *)
let harmless =
  {|@variable = global i64 1
    @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
    define void @start() { ret void }
    define i32 @f(i32 %x) { ret i32 %x }|}

let object_file =
  lazy Machines.(object_file (machine x86) "declare void @abort() define void @g() { call void @abort() ret void }")

let bitcode = lazy (MemoryBuffer.as_string (Llvm_bitwriter.write_bitcode_to_memory_buffer (Fixture.parse usual)))
let remark = "--- !Passed\nPass: p\nName: n\nFunction: f\nArgs:\n  - String: s\n"
let archive_name, empty_archive = ("empty.a", "!<arch>\n")

(* A Mach-O universal binary whose one part, for x86_64, is a bare header. *)
let universal_binary =
  let file = Buffer.create 64 in
  let x86_64 = 0x01000007l in
  List.iter (Buffer.add_int32_be file) [ 0xcafebabel; 1l; x86_64; 3l; 32l; 32l; 0l; 0l ];
  List.iter (Buffer.add_int32_le file) [ 0xfeedfacfl; x86_64; 3l; 1l; 0l; 0l; 0l; 0l ];
  Buffer.contents file
