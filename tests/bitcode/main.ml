open Llvm
open Llvm_bitreader
open Llvm_bitwriter
open Harness
open Fixture

let sample () = parse "define i32 @f(i32 %x) { %twice = add i32 %x, %x ret i32 %twice }"
let bytes m = MemoryBuffer.as_string (write_bitcode_to_memory_buffer m)
let check_sample m = check_ir "%twice = add i32 %x, %x" (find_instruction "twice" (find_function "f" m))

let () = test "read: parse_bitcode leaves the buffer" @@ fun () ->
  let buffer = write_bitcode_to_memory_buffer (sample ()) in
  let m = parse_bitcode (create_context ()) buffer in
  MemoryBuffer.dispose buffer;
  check_sample m

let () = test "read: get_module loads everything, and takes the buffer" @@ fun () ->
  let buffer = write_bitcode_to_memory_buffer (sample ()) in
  check_sample (get_module (create_context ()) buffer);
  check_raises [ "Misuse" ] (fun () -> MemoryBuffer.dispose buffer)

let () = test "read: what is not bitcode is an error, and the buffer stays" @@ fun () ->
  let c = create_context () and whole = bytes (sample ()) in
  [ ""; "text, not bitcode"; String.sub whole 0 64 ] |> List.iter (fun text ->
      let buffer = MemoryBuffer.of_string text in
      [ parse_bitcode; get_module ] |> List.iter (fun read ->
          match read c buffer with
          | _ -> fail "%S was read" text
          | exception Error message -> check "there is a message" (message <> ""));
      check_string text (MemoryBuffer.as_string buffer))

let () = test "read: the diagnostic handler hears of the error" @@ fun () ->
  let c = create_context () and heard = ref [] in
  set_diagnostic_handler c (Some (fun d -> heard := Diagnostic.description d :: !heard));
  match parse_bitcode c (MemoryBuffer.of_string "junk") with
  | _ -> fail "junk was read"
  | exception Error message -> check_strings [ List.hd (String.split_on_char ';' message) ] !heard

let () = test "write: to a file" @@ fun () ->
  with_temp_file ".bc" @@ fun path ->
  let m = sample () in
  check_bool true (write_bitcode_file m path);
  check_string (bytes m) (read_file path);
  check_sample (parse_bitcode (create_context ()) (MemoryBuffer.of_file path))

let () = test "write: to a channel, after what it holds" @@ fun () ->
  with_temp_file ".bc" @@ fun path ->
  let m = sample () and channel = open_out_bin path in
  output_string channel "head";
  check_bool true (output_bitcode channel m);
  check_bool true (write_bitcode_to_fd ~unbuffered:true m (Unix.descr_of_out_channel channel));
  close_out channel;
  check_string ("head" ^ bytes m ^ bytes m) (read_file path)

let () = test "write: a failure is false" @@ fun () ->
  let m = sample () in
  check_bool false (write_bitcode_file m "/nonexistent/m.bc");
  if Sys.file_exists "/dev/full" then check_bool false (write_bitcode_file m "/dev/full");
  with_temp_file ".bc" @@ fun path ->
  let read_only = Unix.openfile path [ Unix.O_RDONLY ] 0 in
  check_bool false (write_bitcode_to_fd m read_only);
  Unix.close read_only;
  check_bool false (write_bitcode_to_fd m read_only)

let () = test "write: an unfinished module is written" @@ fun () ->
  check_string "BC\xc0\xde" (String.sub (bytes (open_function []).m) 0 4)

let () = test "write: a value from outside its function is refused" @@ fun () ->
  Strays.each (fun m -> check_misuse "Llvm_bitwriter.write_bitcode_to_memory_buffer" "outside" (fun () -> bytes m))

let () = test "write: metadata may not use a global of another module" @@ fun () ->
  let { c; m; f; _ } = open_function [] in
  let other = create_module c "other" and node = mdnode c [| mdnode c [| const_ptrtoint f (i64_type c); mdnull c |] |] in
  List.iter (fun m -> add_named_metadata_operand m "list" node) [ m; other ];
  check_contains "BC" (MemoryBuffer.as_string (Llvm_bitwriter.write_bitcode_to_memory_buffer m));
  check_misuse "Llvm_bitwriter.write_bitcode_to_memory_buffer" "@f of another module" (fun () ->
      Llvm_bitwriter.write_bitcode_to_memory_buffer other)

let () = run "bitcode"
