(* A module, and ways to run a pass called "mine" on it. *)

open Llvm
open Llvm_passbuilder

let source =
  {|@total = global i32 0
    declare void @log(i32)
    define internal i32 @twice(i32 %x) {
      %slot = alloca i32
      store i32 %x, ptr %slot
      %v = load i32, ptr %slot
      %sum = add i32 %v, %v
      ret i32 %sum
    }
    define i32 @f(i32 %n) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      %doubled = call i32 @twice(i32 %i)
      call void @log(i32 %doubled)
      %next = add i32 %i, 1
      %more = icmp ult i32 %next, %n
      br i1 %more, label %loop, label %done
    done:
      ret i32 %next
    }
    define i32 @g() { ret i32 7 }|}

let fresh () = Fixture.parse source
let machine () = Machines.(machine x86)
let succeeds = function Ok () -> () | Error message -> Harness.fail "%s" message

let run_with prepare pipeline m =
  let options = create_passbuilder_options () in
  prepare options;
  Fun.protect ~finally:(fun () -> dispose_passbuilder_options options) (fun () -> run_passes m pipeline (machine ()) options)

let run prepare pipeline m = succeeds (run_with prepare pipeline m)

(* These passes all claim to have changed nothing. *)
let on_functions body options = register_function_pass options "mine" (fun f -> body f; false)
let on_module body options = register_module_pass options "mine" (fun m -> body m; false)
let on name body = on_functions (fun f -> if value_name f = name then body f)
let at point prepare options = prepare options; register_at_extension_point options point "mine"
let both first second options = first options; second options
let at_start f = builder_at (type_context (type_of f)) (instr_begin (entry_block f))
let i32 f n = const_int (i32_type (type_context (type_of f))) n
let sibling name f = Fixture.find_function name (global_parent f)
let call callee arguments b = ignore (build_call (global_value_type callee) callee arguments "" b)

(* What [work] gives to its argument, in order. *)
let gathered work =
  let items = ref [] in
  work (fun item -> items := item :: !items);
  List.rev !items

(* The context still reads, optimises and prints a module. *)
let check_usable m =
  let other = Fixture.parse ~context:(module_context m) source in
  run ignore "default<O2>" other;
  Fixture.check_valid other;
  Harness.check_contains "@g" (string_of_llmodule m)
