(* Calls to variadic functions, whose arguments each system passes in its own way. *)

open Harness
open Llvm_orc
open Jit

let () = test "variadic: a function of the process gets its integers and doubles" @@ fun () ->
  let text = Bigarray.(Array1.create char c_layout 64) and jit = create () in
  let three rest = Signature.(double @-> double @-> double @-> rest) in
  let rest = Signature.(variadic (i8 @-> three (three (three (string @-> returning i32))))) in
  let snprintf = get_function jit "snprintf" Signature.(bigarray Bigarray.char @-> int @-> string @-> rest) in
  let length = snprintf text 64 ("%d" ^ repeat 9 " %g" ^ " %s") (-3) 1. 2. 3. 4. 5. 6. 7. 8. 9.5 "end" in
  check_string "-3 1 2 3 4 5 6 7 8 9.5 end" (String.init length (Bigarray.Array1.get text))

let () = test "variadic: a function in IR gets them with the mark or without" @@ fun () ->
  let jit = create () in
  let source =
    {|double second(int n, ...) {
        __builtin_va_list rest;
        __builtin_va_start(rest, n);
        return n + __builtin_va_arg(rest, double);
      }|}
  in
  with_compiled [ "-S"; "-emit-llvm" ] source (fun path -> add jit (read_file path));
  check_float 2.5 (get_function jit "second" Signature.(i32 @-> variadic (double @-> returning double)) 2 0.5);
  check_float 2.5 (get_function jit "second" Signature.(i32 @-> double @-> returning double) 2 0.5)

let () = test "variadic: what C cannot pass is refused" @@ fun () ->
  let jit = create () and pair = Signature.(Struct.array 2 i32) in
  let printf rest () = get_function jit "printf" Signature.(string @-> variadic rest) in
  refuses "get_function" "never as a float" (printf Signature.(float @-> returning i32));
  refuses "get_function" "only once" (printf Signature.(variadic (returning i32)));
  refuses "get_function" "struct" (printf Signature.(pair @-> returning i32));
  refuses "define_closure" "cannot be variadic" (fun () ->
      define_closure jit "f" Signature.(i32 @-> variadic (returning i32)) Fun.id)

(* No JIT here is for these systems, so this compiles the private module's trampoline for them. *)
let () = test "variadic: the trampoline follows Apple's convention, and x86-64's" @@ fun () ->
  let module Glue = Llvm_orc__Glue in
  let assembly triple signature =
    let interface = Llvm_orc__Signature.interface `Compiled signature in
    let input = Glue.trampoline ?callee:(Glue.variadic_callee interface) interface ~name:"trampoline" in
    output_of ~input (Tools.path "llc") [ "-mtriple=" ^ triple ]
  in
  let marked, plain =
    Llvm_orc__Signature.(string @-> variadic (double @-> returning i32), string @-> double @-> returning i32)
  in
  let only_if_marked triple part =
    check_contains part (assembly triple marked);
    check_bool false (contains (assembly triple plain) part)
  in
  only_if_marked "arm64-apple-macosx" ", [sp]\n\tblr";
  only_if_marked "x86_64-linux-gnu" "$1, %al"
