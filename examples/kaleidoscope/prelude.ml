(* putchard and printd: as OCaml closures for the JIT, and as IR for object files. *)

open Llvm

let arities = Codegen.Names.(empty |> add "putchard" 1 |> add "printd" 1)
let at_line_start = ref true

let print text =
  print_string text;
  at_line_start := String.ends_with ~suffix:"\n" text;
  if !at_line_start then flush stdout

let closures =
  [ ("putchard", fun code -> print (String.make 1 (Char.chr (int_of_float code land 255))); 0.);
    ("printd", fun x -> print (Printf.sprintf "%f\n" x); 0.) ]

(* Prints [x] on a line of its own, with enough digits to read it back. *)
let print_value x =
  let short = Printf.sprintf "%.15g" x in
  if not !at_line_start then print "\n";
  print ((if float_of_string short = x then short else Printf.sprintf "%.17g" x) ^ "\n")

(* Frees a name that C gives a meaning to, if the program has taken it. *)
let reserve name m =
  match lookup_function name m with
  | Some f when not (is_declaration f) -> set_value_name (name ^ ".defined") f; set_linkage Linkage.Internal f
  | _ -> ()

let build_printf format argument m b =
  let context = module_context m in
  let ty = var_arg_function_type (i32_type context) [| pointer_type context |] in
  reserve "printf" m;
  ignore (build_call ty (declare_function "printf" ty m) [| build_global_stringptr format ".format" b; argument |] "" b)

(* Gives a body to each that [m] calls and does not define. It is weak, so a C program's own wins. *)
let complete m =
  let context = module_context m in
  let define name format convert =
    match lookup_function name m with
    | Some f when is_declaration f ->
      set_linkage Linkage.Weak f;
      let b = builder_at_end context (append_block context "entry" f) in
      build_printf format (convert (param f 0) b) m b;
      ignore (build_ret (const_float (double_type context) 0.) b)
    | _ -> ()
  in
  define "putchard" "%c" (fun code b -> build_fptosi code (i32_type context) "code" b);
  define "printd" "%f\n" (fun x _ -> x)
