(* Layouts, targets, passes and code generation. *)

open Llvm
open Llvm_target
open Llvm_passbuilder
open Report

let x86 = "x86_64-unknown-linux-gnu"
let is_target_error = function Error _ -> true | _ -> false

let layouts () =
  let { Sample.c; find; _ } = Sample.fresh () in
  let record = struct_type c [| i8_type c; i64_type c; i1_type c |] in
  [ ""; "E-p:32:32-p1:16:16-i64:32-S64" ] |> List.iter @@ fun description ->
  let open DataLayout in
  let layout = of_string description in
  say "layout" (as_string layout, byte_order layout, pointer_size layout, qualified_pointer_size 1 layout);
  say "intptr_type" (type_texts [| intptr_type c layout; qualified_intptr_type c 1 layout |]);
  [ i1_type c; integer_type c 36; x86fp80_type c; vector_type (i8_type c) 3; record ] |> List.iter (fun ty ->
      say "sizes" (size_in_bits ty layout, store_size ty layout, abi_size ty layout);
      say "alignments" (abi_align ty layout, stack_align ty layout, preferred_align ty layout));
  say "offsets" (element_at_offset record 9L layout, offset_of_element record 2 layout);
  say "preferred_align_of_global" (preferred_align_of_global (find "first") layout)

let targets () =
  let open Target in
  Llvm_all_backends.initialize ();
  let describe t = (name t, description t, has_jit t, has_target_machine t, has_asm_backend t) in
  List.iter (fun t -> say "target" (describe t)) (all ());
  say "first" (Option.map name (first ()), Option.map name (Option.bind (first ()) succ), default_triple ());
  say "by_name" (List.map (fun text -> Option.map name (by_name text)) [ "x86-64"; "none" ]);
  say "by_triple" (by_triple x86 = Option.get (by_name "x86-64"));
  say "by_triple" (try name (by_triple "none") with Error message -> before "; " message)

let loop =
  {|@limit = external global i32
    define internal i32 @twice(i32 %n) { %m = shl i32 %n, 1 ret i32 %m }
    define void @fill(ptr noalias %p) {
    entry: br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      %at = getelementptr inbounds i32, ptr %p, i32 %i
      %value = call i32 @twice(i32 %i)
      store i32 %value, ptr %at
      %next = add nsw i32 %i, 1
      %limit = load i32, ptr @limit
      %again = icmp slt i32 %next, %limit
      br i1 %again, label %loop, label %done
    done: ret void }|}

let machines () =
  let open TargetMachine in
  let x86_target = Target.by_triple x86 in
  let compile kind tm =
    let m = Sample.parse (create_context ()) loop in
    let code = MemoryBuffer.as_string (emit_to_memory_buffer m kind tm) in
    say "emitted" (data_layout tm |> DataLayout.as_string, Llvm.data_layout m, target_triple m, Files.digest code)
  in
  let tuned = create ~triple:x86 ~cpu:"haswell" ~features:"-avx" x86_target in
  say "machine" (Target.name (target tuned), triple tuned, cpu tuned, features tuned);
  List.iter (fun kind -> compile kind tuned) CodeGenFileType.[ AssemblyFile; ObjectFile ];
  List.map (fun level -> create ~triple:x86 ~level x86_target) CodeGenOptLevel.[ None; Less; Default; Aggressive ]
  @ List.map (fun reloc_mode -> create ~triple:x86 ~reloc_mode x86_target)
    RelocMode.[ Default; Static; PIC; DynamicNoPIC ]
  |> List.iter (compile CodeGenFileType.AssemblyFile);
  [ set_verbose_asm true; set_fast_isel true; set_machine_outliner true;
    (fun tm -> set_global_isel true tm; set_global_isel_abort ~mode:GlobalISelAbortMode.Disable tm) ]
  |> List.iter (fun set ->
      let tm = create ~triple:x86 x86_target in
      set tm;
      compile CodeGenFileType.AssemblyFile tm);
  let to_file path = emit_to_file (Sample.parse (create_context ()) loop) CodeGenFileType.ObjectFile path tuned in
  Files.with_path (fun path -> to_file path; say "emit_to_file" (Files.digest (Files.contents path)));
  raises "emit_to_file" is_target_error (fun () -> to_file "no/such/file")

let passes () =
  let tm = TargetMachine.create ~triple:x86 (Target.by_triple x86) in
  let run pipeline set =
    let m = Sample.parse (create_context ()) loop and options = create_passbuilder_options () in
    let fill = Option.get (lookup_function "fill" m) in
    set options;
    say pipeline (Result.map_error (before "; ") (run_passes m pipeline tm options));
    dispose_passbuilder_options options;
    say "a handle outlives passes" (value_name fill, Files.digest (string_of_llmodule m))
  in
  let on set options = set options true and off set options = set options false and zero set options = set options 0 in
  List.iter (fun pipeline -> run pipeline ignore)
    [ "default<O0>"; "default<Os>"; "mem2reg,instcombine,gvn"; "nonsense"; "" ];
  List.iter (run "default<O2>")
    [ ignore; on passbuilder_options_set_verify_each; off passbuilder_options_set_debug_logging;
      off passbuilder_options_set_loop_interleaving; off passbuilder_options_set_loop_vectorization;
      on passbuilder_options_set_slp_vectorization; off passbuilder_options_set_loop_unrolling;
      on passbuilder_options_set_forget_all_scev_in_loop_unroll; zero passbuilder_options_set_licm_mssa_opt_cap;
      off passbuilder_options_set_call_graph_profile; on passbuilder_options_set_merge_functions;
      zero passbuilder_options_set_inliner_threshold ]

let emit () =
  layouts ();
  targets ();
  machines ();
  passes ()
