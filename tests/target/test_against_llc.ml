(* A machine writes what llc does, given the same triple, processor and features. *)

open Llvm
open Llvm_target
open Harness
open Fixture
open Machines

let default = TargetMachineOptions.default

let clang ?(flags = []) triple =
  output_of (Tools.path "clang")
    ([ "-w"; "-S"; "-emit-llvm"; "-O1"; "--target=" ^ triple; "sample.cpp"; "-o"; "-" ] @ flags)

let llc ?(flags = []) triple input =
  output_of ~input (Tools.path "llc") ([ "-asm-verbose=false"; "-mtriple=" ^ triple ] @ flags)

(* The name that llc gives its input is the module's source file, if that names none. *)
let read text = Llvm_irreader.parse_ir (create_context ()) (MemoryBuffer.of_string ~name:"<stdin>" text)

let check_same_lines want got =
  let rec compare = function
    | w :: want, g :: got -> check_string w g; compare (want, got)
    | want, got -> check_strings want got
  in
  compare (String.split_on_char '\n' want, String.split_on_char '\n' got)

let check_like_llc ?(options = default) ?(flags = []) triple ir =
  let flags = ("-mcpu=" ^ options.cpu) :: ("-mattr=" ^ options.features) :: flags in
  check_same_lines (llc ~flags triple ir) (emit AssemblyFile (machine ~options triple) (read ir))

let check_with_and_without_pic triple ir =
  check_like_llc ~options:{ default with reloc_mode = PIC } ~flags:[ "-relocation-model=pic" ] triple ir;
  check_like_llc triple ir

let formats =
  [ "ELF", [ "x86_64-linux-gnu"; "aarch64-linux-android21"; "armv7-linux-gnueabihf"; "riscv32-unknown-elf" ];
    "COFF", [ "x86_64-w64-mingw32"; "x86_64-pc-windows-msvc" ] @ Version.either 21 [ "x86_64-pc-cygwin" ] [];
    "Mach-O", [ "arm64-apple-macosx14"; "x86_64-apple-macosx14" ];
    "WebAssembly", [ "wasm32-wasip1" ];
    "XCOFF", [ "powerpc64-ibm-aix" ] ]

let () =
  formats |> List.iter @@ fun (format, triples) ->
  triples |> List.iter @@ fun triple ->
  test (Printf.sprintf "llc: %s, %s" format triple) @@ fun () ->
  check_with_and_without_pic triple (clang ~flags:("-g" :: (if format = "COFF" then [] else [ "-fPIC" ])) triple)

let () = test "llc: object files" @@ fun () ->
  formats |> List.iter @@ fun (_, triples) ->
  let triple = List.hd triples in
  let ir = clang triple in
  check (triple ^ " gets the same bytes")
    (llc ~flags:[ "-filetype=obj" ] triple ir = emit ObjectFile (machine triple) (read ir))

(* Left to itself, LLVM gives each table of addresses the size of an address on the first of them. *)
let () =
  let triples = [ x86; "armv7-linux-gnueabihf"; "mips-linux-gnu"; aarch64; "arm64_32-apple-watchos" ] in
  [ "64", triples; "32", List.tl triples ] |> List.iter @@ fun (first, triples) ->
  test (Printf.sprintf "llc: DWARF 5 for several targets in one process, after one of %s bits" first) @@ fun () ->
  triples |> List.iter @@ fun triple ->
  let ir = clang ~flags:[ "-gdwarf-5" ] triple in
  check_like_llc triple ir;
  check (triple ^ " gets the same bytes")
    (llc ~flags:[ "-filetype=obj" ] triple ir = emit ObjectFile (machine triple) (read ir))

let () = test "llc: the machine's version of DWARF decides whether the table of addresses has a header" @@ fun () ->
  let data = {|@mine = global [8 x i8] c"ABCDEFGH", section "debug_addr"|} in
  [ (x86, 4, 5); ("i686-linux-gnu", 4, 5); ("i686-linux-gnu", 5, 4) ] |> List.iter @@ fun (triple, of_module, chosen) ->
  with_temp_file ".dwo" @@ fun dwo ->
  with_temp_file ".o" @@ fun path ->
  let ir = clang ~flags:[ Printf.sprintf "-gdwarf-%d" of_module ] triple ^ data and tm = machine triple in
  TargetMachine.set_dwarf_version chosen tm;
  TargetMachine.emit_split_dwarf (read ir) ~dwo path tm;
  let flags =
    [ "-filetype=obj"; Printf.sprintf "-dwarf-version=%d" chosen; "-split-dwarf-file=" ^ dwo; "-split-dwarf-output=" ^ dwo ]
  in
  check (Printf.sprintf "%s gets the same bytes in version %d" triple chosen) (llc ~flags triple ir = read_file path)

let () = test "llc: a machine's features add to a function's, and its processor does not" @@ fun () ->
  [ x86, "haswell", "+avx2,+popcnt"; x86, "", "-sse3"; aarch64, "apple-m1", "+sve"; "wasm32-wasip1", "", "+simd128" ]
  |> List.iter (fun (triple, cpu, features) ->
      check_like_llc ~options:{ default with cpu; features } triple (clang triple))

let () = test "llc: a module with no triple, layout or attributes" @@ fun () ->
  let ir =
    {|@t = thread_local global i32 1
      declare void @take(i8)
      define double @f(double %x, i8 %n) sspreq {
        call void @take(i8 %n) store i32 2, ptr @t  %r = fdiv double 1.0, %x ret double %r }|} in
  [ "armv7-none-eabihf"; "s390x-linux-gnu"; "i686-w64-mingw32"; "x86_64-pc-windows-msvc"; "x86_64-openbsd";
    "riscv64-fuchsia"; "linux-x86_64" ]
  |> List.iter (fun triple -> check_with_and_without_pic triple ir)

let () = test "llc: a module's code model holds unless the machine has its own" @@ fun () ->
  let ir = clang ~flags:[ "-mcmodel=large"; "-fno-pic" ] x86 in
  check_like_llc x86 ir;
  check_like_llc ~options:{ default with code_model = Small } ~flags:[ "-code-model=small" ] x86 ir;
  check_raises [ "Llvm_target.Error"; "tiny" ] (fun () ->
      assembly (machine x86) {|!llvm.module.flags = !{!0}  !0 = !{i32 1, !"Code Model", i32 0}|})

let () = test "llc: a module keeps nothing of the machine that compiled it" @@ fun () ->
  let text = {|define i32 @own(i32 %x) "target-features"="+bmi" { %r = call i32 @llvm.ctpop(i32 %x) ret i32 %r }
               define i32 @plain(i32 %x) { %r = call i32 @llvm.ctpop(i32 %x) ret i32 %r }|} in
  let m = parse text and tm = machine ~options:{ default with cpu = "k8"; features = "+popcnt" } x86 in
  DataLayout.set_module_layout (TargetMachine.data_layout tm) m;
  let before = string_of_llmodule m in
  check_contains "popcnt" (emit AssemblyFile tm m);
  check_string before (string_of_llmodule m);
  check_bool false (contains (emit AssemblyFile (machine x86) m) "popcnt")

let () = test "llc: a machine keeps nothing of the module that it compiled" @@ fun () ->
  let tm = machine "wasm32" in
  let add = Printf.sprintf "define <4 x i32> @f(<4 x i32> %%x) %s { %%r = add <4 x i32> %%x, %%x ret <4 x i32> %%r }" in
  check_contains "i32x4.add" (assembly tm (add {|"target-features"="+simd128"|}));
  check_string (assembly (machine "wasm32") (add "")) (assembly tm (add ""))

let () = test "lld: constructors run by priority before main, and destructors after it" @@ fun () ->
  let ir =
    {|@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }]
        [{ i32, ptr, ptr } { i32 65535, ptr @b, ptr null }, { i32, ptr, ptr } { i32 200, ptr @a, ptr null }]
      @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @d, ptr null }]
      declare i32 @putchar(i32)
      define internal void @a() { call i32 @putchar(i32 97) ret void }
      define internal void @b() { call i32 @putchar(i32 98) ret void }
      define i32 @main() { call i32 @putchar(i32 99) ret i32 0 }
      define internal void @d() { call i32 @putchar(i32 100) ret void }|} in
  with_temp_file ".o" @@ fun code ->
  with_temp_file ".exe" @@ fun program ->
  write_file code (object_file (machine ~options:{ default with reloc_mode = PIC } (Target.default_triple ())) ir);
  check_string "" (output_of (Tools.path "clang") [ "--ld-path=" ^ Tools.path "ld.lld"; code; "-o"; program ]);
  check_string "abcd" (output_of program [])
