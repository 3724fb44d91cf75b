(* Buffers, files, readers, writers, the linker and the verifier: their errors, and who owns what. *)

open Llvm
open Report

let with_path use =
  let path = Filename.temp_file "differential" ".bc" in
  Fun.protect (fun () -> use path) ~finally:(fun () -> Sys.remove path)

let contents path = MemoryBuffer.(as_string (of_file path))
let digest bytes = Digest.to_hex (Digest.string bytes)

let listen c =
  set_diagnostic_handler c (Some (fun d -> say "diagnostic" (Diagnostic.severity d, Diagnostic.description d)))

let buffers () =
  let buffer = MemoryBuffer.of_string "a\000b" and { Sample.m; _ } = Sample.fresh () in
  say "as_string" (MemoryBuffer.as_string buffer, MemoryBuffer.(as_string (of_string "")));
  MemoryBuffer.dispose buffer;
  say "of_stdin" MemoryBuffer.(as_string (of_stdin ()));
  raises "of_file" (function IoError _ -> true | _ -> false) (fun () -> MemoryBuffer.of_file "no/such/file");
  raises "print_module" (function IoError _ -> true | _ -> false) (fun () -> print_module "no/such/file" m);
  with_path (fun path -> print_module path m; say "print_module" (contents path = string_of_llmodule m))

let bitcode () =
  let { Sample.c; m; _ } = Sample.fresh () in
  let written write = with_path (fun path -> let ok = write path in (ok, digest (contents path))) in
  let through_channel write path =
    let channel = open_out_bin path in
    Fun.protect (fun () -> write channel) ~finally:(fun () -> close_out channel)
  in
  say "write_bitcode_file"
    (written (Llvm_bitwriter.write_bitcode_file m), Llvm_bitwriter.write_bitcode_file m "no/such/file");
  say "output_bitcode" (written (through_channel (fun channel -> Llvm_bitwriter.output_bitcode channel m)));
  say "write_bitcode_to_fd"
    (written (through_channel (fun channel ->
         Llvm_bitwriter.write_bitcode_to_fd ~unbuffered:true m (Unix.descr_of_out_channel channel))));
  let buffer = Llvm_bitwriter.write_bitcode_to_memory_buffer m in
  let bytes = MemoryBuffer.as_string buffer in
  say "write_bitcode_to_memory_buffer" (digest bytes);
  (* These two leave the buffer to its owner, and the third takes it. *)
  print_ir (Llvm_bitreader.parse_bitcode (create_context ()) buffer);
  print_ir (Llvm_irreader.parse_ir_bitcode_or_assembly (create_context ()) (MemoryBuffer.of_string bytes));
  MemoryBuffer.dispose buffer;
  let lazily = Llvm_bitreader.get_module c (MemoryBuffer.of_string bytes) in
  say "get_module" (fold_right_functions (fun f seen -> (value_name f, is_declaration f) :: seen) lazily []);
  dispose_module lazily;
  listen c;
  raises "parse_bitcode" (function Llvm_bitreader.Error _ -> true | _ -> false) (fun () ->
      Llvm_bitreader.parse_bitcode c (MemoryBuffer.of_string "not bitcode"));
  attempt "parse_ir_bitcode_or_assembly" (fun () -> ignore (Sample.parse c "define void @f() {\n  ret i32 %x }"))

let linking () =
  let { Sample.c; m; f; _ } = Sample.fresh () in
  let copy = Llvm_transform_utils.clone_module m in
  say "clone_module" (string_of_llmodule copy = string_of_llmodule m, module_context copy == c);
  listen c;
  set_target_triple "x86_64-unknown-linux-gnu" m;
  Llvm_linker.link_modules m
    (Sample.parse c {|target triple = "aarch64-unknown-linux-gnu" @second = internal global i8 0
                      define fastcc i32 @callee(i32 %n, ptr %p) { store i8 1, ptr @second ret i32 %n }|});
  say "a handle outlives a link" (value_name f, value_name (param f 0));
  print_ir m;
  raises "link_modules" (function Llvm_linker.Error _ -> true | _ -> false) (fun () -> Llvm_linker.link_modules m copy);
  set_diagnostic_handler c None

let verifying () =
  let { Sample.c; m; f; _ } = Sample.fresh () in
  let report () = Option.map (before "note: ") (Llvm_analysis.verify_module m) in
  let verdict () = say "verify" (report (), Llvm_analysis.verify_function f) in
  Llvm_analysis.assert_valid_module m;
  Llvm_analysis.assert_valid_function f;
  verdict ();
  ignore (append_block c "unfinished" f);
  verdict ()

let emit () =
  buffers ();
  bitcode ();
  linking ();
  verifying ()
