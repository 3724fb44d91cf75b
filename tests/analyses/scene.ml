(* A module that many tests ask about. *)

open Llvm
open Llvm_inspect
open Harness

let text = {|
  target datalayout = "e-i64:64"
  target triple = "x86_64-unknown-linux-gnu"
  @table = constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]
  @second = alias i32, getelementptr (i32, ptr @table, i64 1)
  declare void @look(ptr) memory(argmem: read)
  declare double @sqrt(double)
  declare void @llvm.assume(i1)
  define i32 @other(i32 %y) { ret i32 %y }
  define i32 @f(i32 %x, ptr %p, i64 %n, i128 %wide) !prof !0 {
  entry:
    %slot = alloca [4 x i32], align 16
    %third = getelementptr i32, ptr %slot, i64 2
    %before = getelementptr i8, ptr %third, i64 -1
    %any = getelementptr i32, ptr %third, i64 %n
    store i32 %x, ptr %third
    %whole = load i128, ptr %slot
    call void @look(ptr %slot)
    %same = add i32 %x, 0
    %seven = load i32, ptr getelementptr (i32, ptr @table, i64 2)
    %root = call double @sqrt(double 9.0)
    %shifted = shl i32 %x, 4
    %odd = or i32 %shifted, 1
    %high = lshr i128 %wide, 28
    %small = icmp ult i32 %x, 10
    br i1 %small, label %ahead, label %done, !prof !1
  ahead:
    %by_x = udiv i32 1, %x
    %by_odd = udiv i32 1, %odd
    %by_three = udiv i32 %x, 3
    %local = load i32, ptr %third
    %far = load i32, ptr %p
    br label %loop
  loop:
    %i = phi i32 [ 0, %ahead ], [ %next, %loop ]
    %q = phi ptr [ %p, %ahead ], [ %on, %loop ]
    %sum = phi i32 [ %x, %ahead ], [ %more, %loop ]
    %real = phi float [ 0.0, %ahead ], [ %real, %loop ]
    %more = add i32 %sum, %i
    %on = getelementptr i64, ptr %q, i64 1
    %got = load i32, ptr %q
    %next = add nuw nsw i32 %i, 2
    %again = icmp ult i32 %next, 20
    br i1 %again, label %loop, label %done
  done:
    ret i32 %same
  dead:
    %self = add i32 %self, 1
    %round = getelementptr i8, ptr %round, i64 1
    %stuck = load i8, ptr %round
    br label %dead
  }
  !0 = !{!"function_entry_count", i64 100}
  !1 = !{!"branch_weights", i32 3, i32 1} |}

(* [body] also gets a way to find an instruction of [@f] by name. *)
let with_ir ?(text = text) name body = test name (fun () ->
    let m = Fixture.parse text in
    let f = Fixture.find_function "f" m in
    body m f (fun name -> Fixture.find_instruction name f))

let parse_f text = Fixture.find_function "f" (Fixture.parse text)
let block name f = List.find (fun block -> Fixture.block_name block = name) (List.of_seq (blocks f))
let last name f = Option.get (block_terminator (block name f))
let the_loop f = List.hd (Loop.all (Loop.compute f))
let check_value want v = check_string want (Value.reference v)
let check_option show want got = check_string want (Option.fold ~none:"none" ~some:show got)
let check_blocks want all = check_strings want (List.map Fixture.block_name all)
let check_scev want e = check_string want (Scalar_evolution.to_string e)
let check_range want range = check_string want (Constant_range.to_string range)
let refused name part f = Fixture.check_misuse ("Llvm_inspect." ^ name) part f

let run_passes ?(options = Llvm_passbuilder.create_passbuilder_options ()) m pipeline =
  Llvm_all_backends.initialize ();
  Result.iter_error (fail "%s") (Llvm_passbuilder.run_passes m pipeline Machines.(machine x86) options)

(* Asks every analysis about every instruction. *)
let ask_all f =
  let loops = Loop.compute f in
  ignore (Post_dominators.compute f);
  function_instructions f |> Seq.iter @@ fun i ->
  let kind = classify_type (type_of i) in
  ignore (Value_facts.(simplify i, fold i, is_safe_to_speculate i), Block_frequency.relative (instr_parent i));
  if kind = Integer then ignore (Value_facts.range i ~at:i);
  if kind = Pointer then ignore Alias_analysis.(may_write i (location i), alias f (location i) (location (param f 1)));
  if kind = Pointer then ignore (Alias_analysis.constant_offset i);
  if kind = Integer || kind = Pointer then begin
    let e = Scalar_evolution.of_value f i in
    ignore (Value_facts.known_bits i ~at:i, Scalar_evolution.to_string e, Scalar_evolution.signed_range e);
    Option.iter (fun loop -> ignore (Scalar_evolution.at_exit e loop)) (Loop.innermost loops (instr_parent i))
  end
