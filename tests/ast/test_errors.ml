open Llvm_ast
open Harness
open Trees

let check_error want text =
  match Parse.module_ text with
  | Ok _ -> fail "%S was accepted" text
  | Error error -> check_string want (Parse.message error)

let check_instruction want line = check_error want ("define void @f() {\n" ^ line ^ "\n}")

let () = test "errors: the grammar says what would fit" @@ fun () ->
  check_error "1:1: expected a definition or a declaration, found `defin`" "defin void @f()";
  check_error "1:13: expected a type, found `int`" "@g = global int 0";
  check_error "1:16: expected a value, found the end of the text" "@g = global i32";
  check_instruction "2:17: expected `,`, found `1`" "%y = add i32 %x 1";
  check_instruction "2:6: expected an instruction, found `ad`" "%y = ad i32 %x, 1";
  check_instruction "2:6: expected a predicate, such as `eq` or `olt` or a flag, found `i32`" "icmp i32 %x, 1";
  check_instruction "3:1: expected an instruction or `,`, found `}`" "fence acquire";
  check_instruction "2:20: expected a %name, found `\\C3\\A9`" "switch i8 0, label \xC3\xA9"

let () = test "errors: lines are counted whatever ends them" @@ fun () ->
  List.iter (check_error "3:2: expected a definition or a declaration, found `?`") [ "\n\n ?"; "\r\n\r\n ?"; "\r\r ?" ];
  check_error "1:1: expected a definition or a declaration, found `?`" "\xEF\xBB\xBF?"

let () = test "errors: other formats are named" @@ fun () ->
  check_error "1:1: expected LLVM assembly in UTF-8, found bitcode" "BC\xC0\xDE5";
  check_error "1:1: expected LLVM assembly in UTF-8, found UTF-16" "\xFF\xFE;\000";
  check_raises [ "Sys_error"; "absent.ll" ] (fun () -> Parse.file "absent.ll")

let () = test "errors: bad tokens" @@ fun () ->
  check_error "1:12: expected a closing quote for this string, found `\"`" "module asm \"nop";
  check_error "1:2: expected a `*/` to close this comment, found `/* a`" " /* a";
  check_error "1:1: expected a name without a NUL byte, found `@\"\\00\"`" {|@"\00" = global i8 0|};
  check_error "1:1: expected an unsigned integer of 32 bits, found `@4294967296`" "@4294967296 = global i8 0";
  check_error "1:13: expected an integer type of 1 to 8388608 bits, found `i0`" "@g = global i0 0";
  check_error "1:18: expected no more digits than this format of float has, found `0xH10000`" "@g = global half 0xH10000";
  check_error
    ("1:16: expected at most 16384 hexadecimal digits (decimal has no limit), found `u0x" ^ String.make 37 'F' ^ "...`")
    ("@g = global i8 u0x" ^ String.make 16385 'F')

let () = test "errors: a word or a number that does not belong" @@ fun () ->
  check_instruction "2:5: expected flags among nuw, nsw, found `exact`" "add exact i8 1, 1";
  check_instruction "2:5: expected a type, as this operation takes no flags, found `nsw`" "xor nsw i8 1, 1";
  check_instruction "2:18: expected an alignment that is a power of two, up to 2^32, found `3`" "alloca i8, align 3";
  check_instruction "2:1: expected a debug record with 2 operands, found `#dbg_label`" "#dbg_label(!0) ret void";
  check_error "1:13: expected one of any, exactmatch, largest, nodeduplicate, samesize, found `all`" "$c = comdat all";
  check_error "1:12: expected an unsigned integer of 64 bits, found `-1`" "%t = type [-1 x i8]";
  check_error "1:17: expected `ptrauth` with 2 to 5 operands, found `ptrauth`" "@g = global ptr ptrauth (ptr @g)";
  check_error "1:19: expected `comdat($name)`, as this symbol has no name, found `comdat`" "@0 = global i8 0, comdat";
  check_error "1:16: expected an operator that constant expressions still have: one of add, sub, mul, xor, found `shl`"
    "@g = global i8 shl (i8 1, i8 1)"

let () = test "errors: the fields of specialised metadata" @@ fun () ->
  check_error "1:6: expected a class of metadata, such as `!DILocation`, found `!DIThing`" "!0 = !DIThing()";
  check_error "1:19: expected a field of DINamespace: one of scope, name, exportSymbols, found `line:`"
    "!0 = !DINamespace(line: 1)";
  check_error "1:24: expected an integer, found `\"1\"`" {|!0 = !DILocation(line: "1")|};
  check_error "1:24: expected a DW_TAG_ constant, found `DW_OP_deref`" "!0 = !DIBasicType(tag: DW_OP_deref)";
  check_error "1:27: expected a field that was not given already, found `line:`" "!0 = !DILocation(line: 1, line: 1)";
  check_error "1:25: expected the field `scope:`, found `)`" "!0 = !DILocation(line: 1)"

let () = test "errors: nesting has a limit" @@ fun () ->
  let nested depth = "%t = type " ^ repeat depth "{" ^ repeat depth "}" in
  let deepest = parse (nested Parse.max_depth) in
  check_tree deepest (parse (Print.module_ deepest));
  check_error "1:1011: expected brackets nested at most 1000 deep, found `{`" (nested 1_000_000)
