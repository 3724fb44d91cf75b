(* Structs by value, against code that clang compiled. *)

open Harness
open Llvm_orc
open Jit

let pair ?packed first second =
  Signature.Struct.(make (fun x y -> (x, y)) |> field first fst |> field second snd |> seal ?packed)

(* C's [f] applies [change] to its struct, passes that through a closure, and applies [change] again. The numbers before
   it use up most of the registers. *)
let crosses name ?(attributes = "") members ~change typ ~given ~seen ~returned =
  test ("structs: " ^ name) @@ fun () ->
  let source =
    Printf.sprintf
      {|typedef struct %s { %s } S;
        S echo(S s);
        S f(S s) { %s; s = echo(s); %s; return s; }
        S late(long a, long b, long c, long d, long e, S s, unsigned char z) { return a + e + z == 206 ? f(s) : s; }|}
      attributes members change change
  in
  let check_with flags add =
    let jit = create () and unary = Signature.(typ @-> returning typ) and arrivals = ref [] in
    define_closure jit "echo" unary (fun s -> arrivals := s :: !arrivals; s);
    with_compiled flags source (add jit);
    check "the result comes back" (get_function jit "f" unary given = returned);
    let late = Signature.(int @-> int @-> int @-> int @-> int @-> typ @-> u8 @-> returning typ) in
    check "it does after other arguments" (get_function jit "late" late 1 2 3 4 5 given 200 = returned);
    check "the closure gets it" (!arrivals = [ seen; seen ])
  in
  check_with [ "-c"; "-O1" ] (fun jit path -> add_object jit (Llvm.MemoryBuffer.of_file path));
  check_with [ "-c"; "-emit-llvm" ] (fun jit path -> add jit (read_file path))

let () =
  let open Signature in
  crosses "two doubles" "double x, y;" ~change:"s.x += s.y" (pair double double)
    ~given:(1., 2.) ~seen:(3., 2.) ~returned:(5., 2.);
  crosses "two floats" "float x, y;" ~change:"s.y *= s.x" (pair float float)
    ~given:(2., 3.) ~seen:(2., 6.) ~returned:(2., 12.);
  crosses "a pointer and a double" "char *p; double x;" ~change:"s.p++, s.x--" (pair pointer double)
    ~given:(8n, 1.) ~seen:(9n, 0.) ~returned:(10n, -1.);
  crosses "narrow and nested" "_Bool b; struct { signed char c; unsigned short u; } in;" ~change:"s.b = !s.b, s.in.c--"
    (pair bool (pair i8 u16)) ~given:(true, (-3, 65535)) ~seen:(false, (-4, 65535)) ~returned:(true, (-5, 65535));
  crosses "packed" ~attributes:"__attribute__((packed))" "char c; long n;" ~change:"s.n += s.c"
    (pair ~packed:true i8 int)
    ~given:(1, 10) ~seen:(1, 11) ~returned:(1, 12);
  crosses "large, with an array" "int n; double v[4];" ~change:"s.v[3] += s.n" (pair i32 (Struct.array 4 double))
    ~given:(2, [| 1.; 2.; 3.; 4. |]) ~seen:(2, [| 1.; 2.; 3.; 6. |]) ~returned:(2, [| 1.; 2.; 3.; 8. |])

let () = test "structs: IR that has the struct type itself is called that way" @@ fun () ->
  let jit = of_ir "%P = type { i32, i32 } define %P @f(%P %p) { %q = insertvalue %P %p, i32 9, 1 ret %P %q }" in
  let both = Signature.(pair i32 i32) in
  check "it has both fields" (get_function jit "f" Signature.(both @-> returning both) (1, 2) = (1, 9))

let () = test "structs: mistakes raise" @@ fun () ->
  let open Signature in
  let jit = of_ir "define void @f(ptr %p) { ret void } define void @g([2 x i8] %a) { ret void }" in
  refuses "get_function" "which C passes as" (fun () -> get_function jit "f" (pair double double @-> returning void));
  refuses "Signature" "expected 2 elements, got 1"
    (fun () -> get_function jit "g" (Struct.array 2 i8 @-> returning void) [| 1 |]);
  refuses "Signature.Struct.field" "use a pointer" (fun () -> pair string int);
  refuses "Signature.Struct.array" "1 to 1024" (fun () -> Struct.array max_int int);
  refuses "Signature.Struct.seal" "1 to 1024" (fun () -> Struct.(seal (make ())))
