(* A pass frees debug records and makes others, often at the same addresses. *)

open Llvm
open Harness
open Fixture
open Common

let count = 14

(* A function with [count] variables in memory. The last one escapes, so mem2reg leaves it. *)
let source =
  let each line = String.concat "\n" (List.init count line) in
  Printf.sprintf
    {|define void @f(i32 %%x, ptr %%out) !dbg !3 {
        %s
        store ptr %%slot%d, ptr %%out
        ret void
      }
      !llvm.module.flags = !{!0}
      !llvm.dbg.cu = !{!1}
      !0 = !{i32 2, !"Debug Info Version", i32 3}
      !1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
      !2 = !DIFile(filename: "a.c", directory: "/src")
      !3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
      !4 = !DIBasicType(name: "int", size: 32)|}
    (each (fun i ->
         Printf.sprintf
           {|%%slot%d = alloca i32
             #dbg_declare(ptr %%slot%d, !DILocalVariable(name: "v%d", scope: !3, type: !4), !DIExpression(),
                          !DILocation(line: %d, scope: !3))
             store i32 %%x, ptr %%slot%d|} i i i (i + 1) i))
    (count - 1)

let records m = List.concat_map (fun i -> Array.to_list (dbg_records i)) (instructions (find_function "f" m))

let () = [ "mem2reg"; "sroa"; "default<O2>" ] |> List.iter @@ fun pipeline ->
  test ("records: only the one that survives " ^ pipeline ^ " keeps its handle") @@ fun () ->
  let m = parse source in
  let before = List.map (fun record -> (record, dbg_record_variable record)) (records m) in
  check_int count (List.length before);
  optimise pipeline m;
  let after = records m in
  before |> List.iteri (fun i (record, variable) ->
      if i < count - 1 then check_misuse "Llvm.dbg_record_variable" "deleted" (fun () -> dbg_record_variable record)
      else if pipeline <> "default<O2>" then
        check "it is the same record" (List.mem record after && dbg_record_variable record == variable))

let () = test "records: a pass in OCaml tells the records that it kept from new ones" @@ fun () ->
  let open Llvm_passbuilder in
  let m = parse source and options = create_passbuilder_options () and visits = ref [] in
  let is_alive record = match dbg_record_variable record with _ -> true | exception Misuse _ -> false in
  let living records = List.length (List.filter is_alive records) in
  register_module_pass options "look" (fun m ->
      let found = records m in
      visits := (found, living found, List.map (fun (earlier, _, _) -> living earlier) !visits) :: !visits;
      false);
  Result.iter_error failwith (run_passes m "look,function(mem2reg),look" Machines.(machine x86) options);
  match !visits with
  | [ (second, living_of_second, [ living_of_first ]); (first, _, []) ] ->
    List.iter (check_int count) [ List.length first; living_of_second; living second ];
    List.iter (check_int 1) [ living_of_first; living first ]
  | _ -> fail "expected two visits"
