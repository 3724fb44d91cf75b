(* A module to ask questions of. *)

open Llvm

let source =
  {|%node = type { i32, ptr }
    @first = global i32 1, align 8, !note !0
    @second = internal constant [2 x i8] c"ab", section "text"
    @third = external global %node
    @offset = global ptr getelementptr (i8, ptr @first, i64 1)
    declare i32 @personality(...)
    declare fastcc i32 @callee(i32, ptr)
    define i32 @f(i32 %n, ptr %p, double %x) personality ptr @personality {
    entry:
      %slot = alloca { i32, [2 x i8] }, align 16
      %whole = load volatile { i32, [2 x i8] }, ptr %slot
      %part = extractvalue { i32, [2 x i8] } %whole, 1, 0
      %sum = add nsw i32 %n, %n, !note !0
      %less = icmp slt i32 %sum, %n
      %near = fcmp ule double %x, 1.5
      br i1 %less, label %choose, label %try
    choose:
      store i32 %sum, ptr %p
      switch i32 %n, label %done [ i32 1, label %try ]
    try:
      %called = tail call fastcc noundef i32 @callee(i32 signext %sum, ptr @first)
      %tried = invoke fastcc i32 @callee(i32 %called, ptr %p) to label %returned unwind label %failed
    returned:
      br label %done
    failed:
      %pad = landingpad { ptr, i32 } cleanup
      resume { ptr, i32 } %pad
    done:
      %result = phi i32 [ %sum, %choose ], [ %tried, %returned ]
      ret i32 %result
    }
    !named = !{!0}
    !0 = !{!"text", i32 1, null, !1}
    !1 = !{i1 true}|}

let parse context text = Llvm_irreader.parse_ir_bitcode_or_assembly context (MemoryBuffer.of_string ~name:"sample" text)

type t = { c : llcontext; m : llmodule; f : llvalue; all : llvalue list; find : string -> llvalue }

let fresh () =
  let c = create_context () in
  let m = parse c source in
  let f = Option.get (lookup_function "f" m) in
  let all = fold_right_blocks (fold_right_instrs List.cons) f [] in
  let named = all @ fold_right_globals List.cons m (fold_right_functions List.cons m (Array.to_list (params f))) in
  { c; m; f; all; find = (fun name -> List.find (fun value -> value_name value = name) named) }
