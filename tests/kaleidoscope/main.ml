open Harness

let kaleidoscope = "../../examples/kaleidoscope/kaleidoscope.exe"
let lines all = String.concat "" (List.map (fun line -> line ^ "\n") all)
let with_source text use = with_temp_file ".ks" @@ fun path -> write_file path text; use path
let run ?(flags = []) text = with_source text @@ fun path -> output_of kaleidoscope (flags @ [ path ])
let repl input = output_of ~input kaleidoscope []
let prints name text want = test ("language: " ^ name) @@ fun () -> check_string (lines want) (run text)
let fib = "def fib(x)\n  if x < 3 then 1\n  else fib(x-1) + fib(x-2);\n"
let sequence = "def binary : 1 (x y) y;\n"

let () =
  prints "arithmetic" "1 + 2 * 3; 8 - 2 - 1; (1 + 2) / 4; 2 < 1; .1 + .2; 1e3"
    [ "7"; "5"; "0.75"; "0"; "0.30000000000000004"; "1000" ];
  prints "recursion, without semicolons" (fib ^ "def twice(x) x * 2 # comment\ntwice(fib(20)) fib(1)") [ "13530"; "1" ];
  prints "libm" "extern cos(x); extern pow(x y); cos(0) + pow(2, 10)" [ "1025" ];
  prints "its own sin and printd" "def sin(x) 7; def printd(x) x + 1; sin(0); printd(1)" [ "7"; "2" ];
  prints "a loop tests after its body" "for i = 1, i < 3 in printd(i)" [ "1.000000"; "2.000000"; "3.000000"; "0" ];
  prints "a value starts a line" "extern putchard(c); for c = 65, c < 69, 2 in putchard(c)" [ "ACE"; "0" ];
  prints "operators"
    "def unary!(v) if v then 0 else 1; def binary| 5 (a b) if a then 1 else !!b; def binary> 10 (a b) b < a;\n\
     def binary = 9 (a b) !(a < b | a > b); def binary^ 50 (x n) if n then x * x ^ (n - 1) else 1;\n\
     1 > 2 | 3 > 2; 2 + 2 = 4; 3 * 2 ^ 3"
    [ "1"; "1"; "24" ];
  prints "variables" (sequence ^ "def f(n) var a = n, b, c = a + 1 in (var a = 9 in b = n = a) : a + b + c + n; f(1)")
    [ "21" ];
  prints "mutual recursion"
    "extern odd(n); def even(n) if n then odd(n-1) else 1; def odd(n) if n then even(n-1) else 0; even(10); even(7)"
    [ "1"; "0" ];
  prints "a BOM, CRLF and no last newline" "\xEF\xBB\xBF# caf\xc3\xa9\r\ndef f(x)\r\n\tx # end\rf(2)" [ "2" ];
  prints "a long sum" ("0" ^ repeat 100_000 "+1") [ "100000" ];
  prints "a function too long to optimise" ("def f(x) x" ^ repeat 20_000 "+x" ^ "; f(1)") [ "20001" ];
  prints "a unary operator starts an item" "def unary!(v) if v then !(v - 1) else 7 !3" [ "7" ];
  prints "a definition replaces one from the process"
    "extern cos(x); def g() cos(0); g(); def cos(x) 7; g()" [ "1"; "7" ];
  prints "nesting within the limit" (repeat 999 "(" ^ "1" ^ repeat 999 ")") [ "1" ]

let refuses ?(flags = []) text want =
  test ("errors: " ^ want) @@ fun () ->
  with_source text @@ fun path ->
  let status, output = command kaleidoscope (flags @ [ path ]) in
  check_string (path ^ ":" ^ want ^ "\n") output;
  check_int 1 status

let () =
  refuses "def f(x)\r\n  x + y" "2:7: unknown variable 'y'";
  refuses "\xEF\xBB\xBFg(1)" "1:1: unknown function 'g'";
  refuses "def f(x) x;\nf(1, 2)" "2:1: 'f' takes 1 argument(s), not 2";
  refuses "if 1 then 2" "1:12: expected 'else', found the end of the input";
  refuses "1 + 1.2.3" "1:5: '1.2.3' is not a number";
  refuses "1 + 2 = 3" "1:7: only a variable can be assigned to";
  refuses "def f(x x) x" "1:9: the parameter 'x' appears twice";
  refuses "def binary% 0 (a b) a" "1:13: a precedence is a whole number from 1 to 100";
  refuses "def unary!(a b) a" "1:5: 'unary!' must have 1 parameter(s)";
  refuses "extern f(x); extern f()" "1:21: 'f' already has 1 parameter(s)";
  refuses "extern nowhere();\n nowhere()" {|2:2: the symbol "nowhere" is not defined, and "expression.0" needs it|};
  refuses "\xFF\xFE1\000" "1:1: unexpected byte 0xFF: the source must be UTF-8, and ASCII outside comments";
  refuses (repeat 100_000 "(") "1:1001: expressions are nested more than 1000 deep";
  refuses ("def unary-(x) x;\n" ^ repeat 100_000 "-") "2:1001: expressions are nested more than 1000 deep";
  refuses "1 > 2" "1:3: unknown binary operator '>'";
  refuses "1 + -2" "1:5: unknown unary operator '-'";
  refuses ("extern f(\n" ^ lines (List.init 300 (Printf.sprintf "p%d"))) "257:1: a function has at most 255 parameters";
  refuses ~flags:[ "--emit-llvm" ] "def f() 1; def f() 2" "1:16: 'f' is already defined"

let () = test "errors: a missing file" @@ fun () ->
  check "it is named" (command kaleidoscope [ "none.ks" ] = (1, "kaleidoscope: none.ks: No such file or directory\n"))

let () = test "errors: an output that cannot be written" @@ fun () ->
  [ "-c"; "--emit-llvm" ] |> List.iter @@ fun mode ->
  let status, output = command ~input:"1" kaleidoscope [ mode; "-o"; "none/out" ] in
  check_string "kaleidoscope: none/out: No such file or directory\n" output;
  check_int 1 status

let () = test "repl: it goes on after a mistake" @@ fun () ->
  check_string
    (lines
       [ "<stdin>:1:4: expected an expression, found ';'"; "2"; "<stdin>:2:1: expected an expression, found ')'";
         "<stdin>:4:9: unknown variable 'y'"; "3" ])
    (repl "1 +; 2;\n) 5 5\ndef f() 3;\ndef f() y;\nf();")

let () = test "repl: callers see a new definition" @@ fun () ->
  check_string
    (lines [ "12"; "22"; "<stdin>:2:5: 'f' already has 0 parameter(s)"; "5" ])
    (repl "def f() 10; def g() f() + 1; def h() g() + 1; h(); def f() 20; h();\ndef f(x) x; def h(x) x; h(5);")

let () = test "repl: new definitions reach through cycles, and past failed calls" @@ fun () ->
  check_string
    (lines [ {|<stdin>:2:1: the symbol "base" is not defined, and "even" needs it|}; "1"; "2"; "12" ])
    (repl
       "extern base(); extern odd(n); def even(n) if n then odd(n-1) else base(); def odd(n) even(n-1);\n\
        odd(3); def base() 1; odd(3); def base() 3; def base() 2; odd(3); def odd(n) 10 + even(n-1); even(2);")

(* [script] gives the REPL a terminal, which turns the byte 3 into a signal. *)
let () = test "repl: at a terminal it survives recursion, Ctrl-C and a redefinition" @@ fun () ->
  let command = [| "script"; "-qfec"; "exec " ^ kaleidoscope; "/dev/null" |] in
  let ((screen, keys) as process) = Unix.open_process_args "script" command in
  let shows typed wanted =
    Printf.fprintf keys "%s%!" typed;
    let seen = Buffer.create 80 in
    try while not (contains (Buffer.contents seen) wanted) do Buffer.add_char seen (input_char screen) done
    with End_of_file -> fail "expected %S after %S" wanted (Buffer.contents seen)
  in
  shows "" "ready> ";
  shows "def deep(x) 1 + deep(x); deep(0);\n" "the stack overflowed in 'deep'";
  shows "def f() 10; def g() f() + 1; g();\n" "11\r\n";
  shows "def spin(x) for i = 0, 1 in x; spin(printd(7));\n" "7.000000\r\n";
  shows "\003" "interrupted\r\nready> ";
  shows "def f() 20; g();\n" "21\r\n";
  shows "\003" "interrupted\r\nready> ";
  shows "g() * 2;\n" "42\r\n";
  shows "\004" "";
  check_raises [ "End_of_file" ] (fun () -> while true do ignore (input_char screen) done);
  check "it ends well" (Unix.close_process process = WEXITED 0)

(* Code that stayed would cost at least a page of 4 kB each time. *)
let memory_is_flat flags count () =
  (* With the usual heap, what waits for the collector rises and falls by more than is allowed here. *)
  Unix.putenv "OCAMLRUNPARAM" "s=4k,o=20";
  let ((answers, questions) as process) = Unix.open_process_args kaleidoscope (Array.of_list (kaleidoscope :: flags)) in
  let resident_after count =
    for n = 1 to count do
      Printf.fprintf questions "def f(x) x + %d; f(1);\n%!" n;
      check_string (string_of_int (n + 1)) (input_line answers)
    done;
    resident_kilobytes (Unix.process_pid process)
  in
  (* OCaml's heap takes thousands of definitions to reach its full size. *)
  let before = resident_after (count / 2) in
  let growth = resident_after count - before in
  ignore (Unix.close_process process);
  Printf.printf "kaleidoscope: %d definitions add %d kB to %d kB\n" count growth before;
  (* In a long run, the resident size wanders by 2 MB either way. *)
  check "that is under 1 MB, or a tenth of a page for each" (growth < max 1024 (count * 4 / 10))

let () =
  test "repl: memory is flat over definitions" (memory_is_flat [ "-O0" ] 400);
  slow_test "repl: memory is flat over 10,000 optimised definitions" (memory_is_flat [] 10_000)

let () = test "output: --emit-llvm prints optimised IR that runs" @@ fun () ->
  let input = run ~flags:[ "--emit-llvm" ] (fib ^ "fib(10)") in
  check_contains "double @fib(double %x)" input;
  check_bool false (contains input "alloca");
  check_string "55.000000\n" (output_of ~input (Tools.path "lli") [])

(* What an object file prints once it is linked with some C. *)
let run_linked ?(inspect = ignore) flags text c =
  with_temp_file ".o" @@ fun obj ->
  with_temp_file ".exe" @@ fun exe ->
  check_string "" (run ~flags:(flags @ [ "-c"; "-o"; obj ]) text);
  inspect obj;
  ignore (output_of ~input:c (Tools.path "clang") [ obj; "-x"; "c"; "-"; "-o"; exe ]);
  output_of exe []

let () = test "output: a -g object verifies, links with C and runs" @@ fun () ->
  let inspect obj =
    check_contains "No errors." (output_of (Tools.path "llvm-dwarfdump") [ "--verify"; obj ]);
    let dwarf = output_of (Tools.path "llvm-dwarfdump") [ obj ] in
    List.iter (fun name -> check_contains (Printf.sprintf "(%S)" name) dwarf) [ "fib"; "x"; "total"; "i" ]
  in
  let text =
    fib ^ sequence ^ "def sum(n) var total in (for i = 1, i < n in total = total + fib(i)) : printd(total); sum(1)"
  in
  let c = {|int printf(const char *, ...); double sum(double);
            double printd(double x) { return printf("C prints %g", x); }
            int main(void) { sum(10); }|} in
  List.iter (fun flags -> check_string "C prints 143" (run_linked ~inspect flags text c)) [ [ "-g" ]; [ "-g"; "-O0" ] ]

let () = test "output: an object needs no C" @@ fun () ->
  check_string "A2.000000\n" (run_linked [] "putchard(65) + 2" "")

let () = test "output: a program may use C's names, and its own printd" @@ fun () ->
  check_string "5.000000\n"
    (run_linked [] "def printf(x) x + 1; def printd(x y) x * y; def main() printf(printd(2, 2)); main()" "")

let () = test "debugger: gdb stops in JIT-compiled code" @@ fun () ->
  with_source (fib ^ "fib(5)") @@ fun path ->
  let commands =
    List.concat_map (fun command -> [ "-ex"; command ]) [ "set breakpoint pending on"; "break fib"; "run" ]
  in
  let session = output_of "gdb" ([ "-batch"; "-nx" ] @ commands @ [ "--args"; kaleidoscope; "-g"; "-O0"; path ]) in
  check_contains "fib (x=5)" session

let () = test "demo: it draws the set" @@ fun () ->
  let rows =
    Array.of_list (String.split_on_char '\n' (output_of kaleidoscope [ "../../examples/kaleidoscope/mandelbrot.ks" ]))
  in
  (* The middle row is the real axis, where the set runs from -2 to 1/4. *)
  let inside column = let x = -2.2 +. (3. *. float column /. 77.) in -2. <= x && x <= 0.25 in
  check_int 78 (String.length rows.(15));
  String.iteri (fun column shade -> check_bool (inside column) (shade = '#')) rows.(15)

let () = Harness.run "kaleidoscope"
