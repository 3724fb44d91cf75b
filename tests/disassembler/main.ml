open Llvm_disassembler
open Harness
open Machines

let () = Llvm_all_backends.initialize ()
let texts code d = List.map (fun i -> i.text) (instructions code d)
let load_and_return = "\xb8\x2a\x00\x00\x00\xc3"

let () = test "decode: a run of instructions" @@ fun () ->
  let want = [ { address = 0x1000L; size = 5; text = "movl\t$42, %eax" }; { address = 0x1005L; size = 1; text = "retq" } ] in
  check "both are found" (instructions ~address:0x1000L load_and_return (create x86) = want);
  check_strings [ "ret" ] (texts "\xc0\x03\x5f\xd6" (create aarch64))

let () = test "decode: stops at what is not an instruction" @@ fun () ->
  let d = create x86 in
  check_strings [ "retq" ] (texts "\xc3\xb8\x2a" d);
  check "the end holds none" (instruction_at load_and_return 6 d = None);
  check_string "retq" (Option.get (instruction_at load_and_return 5 d)).text;
  [ -1; 7 ] |> List.iter (fun offset ->
      Fixture.check_misuse "Llvm_disassembler.instruction_at" (string_of_int offset) (fun () -> instruction_at load_and_return offset d))

let () = test "decode: a branch shows the address that it goes to" @@ fun () ->
  [ x86, "\x90\xe8\x0a\x00\x00\x00", "callq\t0x1010"; x86, "\x90\xeb\xfd", "jmp\t0x1000";
    aarch64, "\x1f\x20\x03\xd5\x03\x00\x00\x14", "b\t0x1010";
    "riscv64", "\x13\x00\x00\x00\x6f\x00\xc0\x00", "j\t0x1010";
    "armv7-linux-gnueabi", "\x00\xf0\x20\xe3\x01\x00\x00\xea", "b\t0x1010";
    "powerpc64-linux-gnu", "\x60\x00\x00\x00\x48\x00\x00\x0c", "b 0x1010" ]
  |> List.iter (fun (triple, code, want) ->
      check_string want (List.nth (instructions ~address:0x1000L code (create triple)) 1).text);
  check_strings [ "jmp\t0x12" ] (texts "\xeb\x10" (create ~styles:[ AlternateSyntax ] x86))

let () = test "create: the processor and its features decide what is an instruction" @@ fun () ->
  let multiply = "\x33\x05\xb5\x02" in
  check_strings [] (texts multiply (create "riscv64"));
  check_strings [ "mul\ta0, a0, a1" ] (texts multiply (create ~features:"+m" "riscv64"));
  check_strings [ "mul\ta0, a0, a1" ] (texts multiply (create ~cpu:"sifive-u74" "riscv64"))

let () = test "create: styles" @@ fun () ->
  let shuffle = "\x66\x0f\x70\xc0\x1b" in
  Style.[
    [ HexImmediates ], load_and_return, "$0x2a";
    [ HexImmediates; AlternateSyntax ], load_and_return, "mov\teax, 0x2a";
    [ Markup ], load_and_return, "<reg:%eax>";
    [ Color ], load_and_return, "\027[";
    [ Comments ], shuffle, "xmm0[3,2,1,0]" ]
  |> List.iter (fun (styles, code, part) -> check_contains part (List.hd (texts code (create ~cpu:"skylake" ~styles x86))));
  (* LLVM 19 has no latencies for this processor. *)
  check_contains (Version.either 20 "Latency: 6" "mul")
    (List.hd (texts "\x90\x01\x00\xe0" (create ~cpu:"cortex-a8" ~styles:[ Latency ] "armv7-linux-gnueabi")))

let () = test "create: what does not exist is an error" @@ fun () ->
  let check_error part f = check_raises [ "Llvm_disassembler.Error"; part ] f in
  check_error "z80" (fun () -> create "z80");
  check_error "skylak" (fun () -> create ~cpu:"skylak" x86);
  check_error "nvptx64" (fun () -> create "nvptx64");
  check_error "subtarget" (fun () -> create "amdgcn-amd-amdhsa");
  check_error "syntax" (fun () -> create ~styles:[ AlternateSyntax ] "armv7-linux-gnueabi")

let () = run "disassembler"
