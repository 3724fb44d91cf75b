(* Times llvm-ast's parser against llvm-as on one generated file, of 20 MB or as many as the argument says. *)

let goal = 3.0

let prelude =
  {|%node = type { ptr, i64, [4 x double] }
declare i32 @report(ptr, ...)
attributes #0 = { nounwind uwtable "frame-pointer"="all" }
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "walk.c", directory: "/")
!3 = !DISubroutineType(types: !{})
|}

(* $n tells the copies apart; $scope and $line are their metadata. *)
let template =
  {|
@format.$n = private unnamed_addr constant [8 x i8] c"sum %f\0A\00", align 1

define dso_local double @walk.$n(ptr noundef %first, i64 noundef %limit) #0 !dbg !$scope {
entry:
  %slot = alloca i64, align 8
  store i64 $n, ptr %slot, align 8, !dbg !$line
  br label %loop

loop:
  %node = phi ptr [ %first, %entry ], [ %next, %step ]
  %sum = phi double [ 0.000000e+00, %entry ], [ %4, %step ]
  %done = icmp eq ptr %node, null
  br i1 %done, label %exit, label %step, !dbg !$line

step:
  %0 = load i64, ptr %slot, align 8, !dbg !$line
  %1 = and i64 %0, 3
  %field = getelementptr inbounds %node, ptr %node, i32 0, i32 2, i64 %1
  %2 = load double, ptr %field, align 8
  %3 = fmul fast double %2, 0x3FB999999999999A
  %4 = fadd double %sum, %3, !dbg !$line
  %count = add nsw i64 %0, %limit
  store i64 %count, ptr %slot, align 8
  %next = load ptr, ptr %node, align 8
  br label %loop

exit:
  %5 = call i32 (ptr, ...) @report(ptr noundef @format.$n, double noundef %sum), !dbg !$line
  ret double %sum
}

!$scope = distinct !DISubprogram(name: "walk.$n", file: !2, line: $n, type: !3, spFlags: DISPFlagDefinition, unit: !1)
!$line = !DILocation(line: $n, column: 3, scope: !$scope)
|}

let generate bytes =
  let out = Buffer.create bytes and copies = ref 0 in
  Buffer.add_string out prelude;
  while Buffer.length out < bytes do
    incr copies;
    let n = !copies in
    let numbers = [ "n", n; "scope", (2 * n) + 2; "line", (2 * n) + 3 ] in
    Buffer.add_substitute out (fun name -> string_of_int (List.assoc name numbers)) template
  done;
  Buffer.contents out

(* The least processor time of three runs, each in a process of its own. *)
let seconds program arguments =
  let children () = Unix.(let t = times () in t.tms_cutime +. t.tms_cstime) in
  let once _ =
    let before = children () in
    ignore (Harness.output_of program arguments);
    children () -. before
  in
  List.fold_left min infinity (List.init 3 once)

let compare megabytes =
  Harness.with_temp_file ".ll" @@ fun path ->
  Harness.write_file path (generate (megabytes * 1_000_000));
  let ours = seconds Sys.executable_name [ "--parse"; path ] in
  let theirs = seconds (Tools.path "llvm-as") [ path; "-o"; Filename.null ] in
  Printf.printf "parsing %d MB: llvm-ast %.2f s, llvm-as %.2f s, ratio %.2f (goal: at most %.0f)\n" megabytes ours
    theirs (ours /. theirs) goal

let fail message =
  prerr_endline message;
  exit 1

let () =
  match List.tl (Array.to_list Sys.argv) with
  | [ "--parse"; path ] -> Result.iter_error (fun e -> fail (Llvm_ast.Parse.message e)) (Llvm_ast.Parse.file path)
  | [] -> compare 20
  | [ size ] when int_of_string_opt size > Some 0 -> compare (int_of_string size)
  | _ -> fail "usage: parse [MEGABYTES]"
