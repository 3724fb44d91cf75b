open Llvm
open Harness
open Scene

let report m = Option.get (Llvm_analysis.verify_module m)

(* The verifier, the code generator and the JIT all give [cure]. *)
let check_cure cure m =
  check_contains cure (report m);
  check_raises [ "Misuse"; cure ] (fun () -> Machines.(emit ObjectFile (machine x86) m));
  check_raises [ "Misuse"; cure ] (fun () -> Llvm_orc.add_module (Llvm_orc.create ()) m)

let built name cure mistake = test ("verifier: " ^ name) @@ fun () ->
  let s = fresh () in
  ignore (mistake s);
  check_cure cure s.m

(* [body] is that of [@g], which comes after a valid function. *)
let written name cure body = test ("verifier: " ^ name) @@ fun () ->
  check_cure ("in @g, " ^ cure) (Fixture.parse (identity ^ "define i32 @g(i32 %n, i1 %flag) { entry: " ^ body ^ "}"))

let return s = ignore (build_ret s.n s.b)

let () = test "verifier: LLVM's words come first, and the note goes with the mistake" @@ fun () ->
  let s = fresh () in
  return s;
  let second = build_unreachable s.b in
  let whole =
    "Terminator found in the middle of a basic block!\nlabel %entry\n\
     note: in @f, the block %entry ends with `ret i32 %n`, but `unreachable` comes after that: check block_terminator \
     before you add to a block, or move the builder on with position_at_end\n"
  in
  check_string whole (report s.m);
  check_string whole (Option.get (Llvm_analysis.function_report s.f));
  delete_instruction second;
  Fixture.check_valid s.m

let () =
  built "a second terminator" "in @f, the block %entry ends with `ret i32 %n`" (fun s -> return s; return s);
  built "code after a terminator" "but `%late = add i32 %n, %n` comes after that" (fun s ->
      return s;
      build_add s.n s.n "late" s.b);
  built "no terminator" "in @f, end the block %next with build_ret" (fun s ->
      build_br (append_block s.c "next" s.f) s.b);
  built "a function with a long name" "end the block %entry" (fun s -> set_value_name (repeat 200 "f") s.f);
  built "a second entry block" "define_function makes it, so start in entry_block" (fun s ->
      position_at_end (append_block s.c "entry" s.f) s.b;
      return s);
  built "no result" "in @f, the result type is i32, so give build_ret" (fun s -> build_ret_void s.b);
  built "a result from a void function" "in @g, the result type is void, so return with build_ret_void" (fun s ->
      return s;
      let g = define_function "g" (function_type (void_type s.c) [||]) s.m in
      build_ret (const_int s.i32 0) (builder_at_end s.c (entry_block g)));
  built "an internal declaration" "give this one an initializer" (fun s ->
      return s;
      set_linkage Linkage.Internal (declare_global s.i32 "g" s.m))

let () =
  written "a loop to the entry" "a loop cannot go back to the entry block" "br label %entry";
  written "a late phi" "build a block's phis before"
    "br label %next  next: %sum = add i32 %n, 1  %r = phi i32 [ %n, %entry ]  ret i32 %r";
  written "a phi with the wrong block"
    "each phi of %join needs one entry for each branch to it, and those come from %mid:"
    "br label %mid  mid: br label %join  join: %r = phi i32 [ %n, %entry ]  ret i32 %r";
  written "a phi with no back edge"
    "each phi of %loop needs one entry for each branch to it, and those come from %entry, %loop:"
    "br label %loop  loop: %r = phi i32 [ %n, %entry ]  br label %loop";
  written "a phi that nothing reaches" "the block %lost has a phi, but no branch leads to it"
    "ret i32 0  lost: %r = phi i32 [ %n, %entry ]  ret i32 %r";
  written "a value from one branch" "some path reaches the use without passing the definition"
    "br i1 %flag, label %yes, label %join  yes: %sum = add i32 %n, 1  br label %join  join: ret i32 %sum"

let () = test "verifier: any other complaint names its function" @@ fun () ->
  check_cure "this is in @g" (Fixture.parse (identity ^ "define i32 @g() { %self = add i32 %self, 1  ret i32 0 }"))

let () =
  built "another function's parameter" "it belongs to @f" (fun s ->
      return s;
      position_at_end (entry_block (define_function "g" (function_type s.i32 [||]) s.m)) s.b;
      return s);
  built "another module's function" "declare it in this module too" (fun s ->
      let ty = function_type s.i32 [||] in
      build_ret (build_call ty (declare_function "g" ty (create_module s.c "other")) [||] "" s.b) s.b);
  built "an instruction in no block" "its builder had no position" (fun s ->
      build_ret (build_add s.n s.n "" (builder s.c)) s.b)

(* Gives [@f] a subprogram. [mistake] gets the function that makes another, and comes before the return. *)
let described ?(has_unit = true) name cure mistake = built name cure @@ fun s ->
  let open Llvm_debuginfo in
  let dib = dibuilder s.m and flags = diflags_get DIFlag.Zero in
  let file = dibuild_create_file dib ~filename:"a.toy" ~directory:"." in
  if has_unit then
    ignore
      (dibuild_create_compile_unit dib DWARFSourceLanguageKind.C ~file_ref:file ~producer:"" ~is_optimized:false
         ~flags:"" ~runtime_ver:0 ~split_name:"" DWARFEmissionKind.Full ~dwoid:0 ~di_inlining:false
         ~di_profiling:false ~sys_root:"" ~sdk:"");
  let subprogram name =
    dibuild_create_function dib ~scope:file ~name ~linkage_name:"" ~file ~line_no:1 ~scope_line:1
      ~ty:(dibuild_create_subroutine_type dib ~file ~param_types:[||] flags)
      ~is_local_to_unit:false ~is_definition:true ~flags ~is_optimized:false
  in
  set_subprogram s.f (subprogram "f");
  mistake s subprogram;
  return s;
  dibuild_finalize dib

let () =
  described ~has_unit:false "no compile unit" "call dibuild_create_compile_unit before" (fun _ _ -> ());
  described "a call with no location" "call set_current_debug_location before you build the call" (fun s _ ->
      ignore (build_call (global_value_type s.f) s.f (params s.f) "" s.b));
  described "the last function's location" "in @f, a builder keeps its location" (fun s subprogram ->
      let location = Llvm_debuginfo.dibuild_create_debug_location s.c ~line:1 ~column:1 ~scope:(subprogram "g") in
      set_current_debug_location s.b (metadata_as_value s.c location))
