open Llvm
open Llvm_transform_utils
open Harness
open Fixture
open Scene

let slots =
  with_debug_info
    {|define i32 @f(i1 %c, ptr %out) !dbg !4 {
      entry:
        %v = alloca i32
        %kept = alloca i32
        %escapes = alloca i32
        #dbg_declare(ptr %v, !5, !DIExpression(), !6)
        store ptr %escapes, ptr %out
        store i32 1, ptr %v
        br i1 %c, label %then, label %join
      then:
        store i32 2, ptr %v
        br label %join
      join:
        %read = load i32, ptr %v
        ret i32 %read
      }|}

let () = test "promote_allocas: phis and value records replace the slot" @@ fun () ->
  let m, f = load slots in
  let named name = find_instruction name f in
  let v = named "v" and read = named "read" and kept = named "kept" in
  let declaration = record_before (List.nth (instructions f) 3) in
  check "only plain slots can be" (List.map is_promotable [ v; named "escapes"; read ] = [ true; false; false ]);
  index_phis f;
  promote_allocas [ v; v ];
  List.iter check_dead [ v; read ];
  check_dead_record declaration;
  check_string "kept" (value_name kept);
  List.iter (fun part -> check_has part f) [ "phi i32 [ 2, %then ], [ 1, %entry ]"; "#dbg_value(i32 2" ];
  check_valid m;
  check_kept_by_phi (block "then" f)

let () = test "promote_allocas: refusals" @@ fun () ->
  let m, f = load slots in
  let refused part names =
    check_refused m "promote_allocas" part (fun () -> promote_allocas (List.map (fun n -> find_instruction n f) names))
  in
  refused "plain load or store" [ "v"; "escapes" ];
  refused "an alloca" [ "read" ];
  delete_instruction (last (block "then" f));
  refused "invalid" [ "v" ]

let loop =
  {|define void @f(i32 %x, i1 %c) {
    entry: br label %head
    head: br i1 %c, label %body, label %exit
    body: %next = add i32 %x, 1 br label %head
    exit: ret void }|}

let () = test "build_ssa: a counter gets one phi" @@ fun () ->
  let m, f = load loop in
  let next = find_instruction "next" f and body = block "body" f in
  index_phis f;
  let values = build_ssa ~name:"n" (type_of next) [ (int m 0, entry_block f); (next, body) ] [ body; block "exit" f ] in
  let n = find_instruction "n" f in
  check "both blocks see the phi" (values = [ n; n ]);
  check "it joins the definitions"
    (List.sort compare (incoming n) = List.sort compare [ (int m 0, entry_block f); (next, body) ]);
  set_operand next 0 n;
  check_valid m;
  check_kept_by_phi body

let () = test "build_ssa: no definition, and refusals" @@ fun () ->
  let m, f = load loop in
  let build definitions () = build_ssa (type_of (int m 0)) definitions [ block "exit" f ] in
  check_ir "i32 poison" (List.hd (build [] ()));
  check_refused m "build_ssa" "type i32" (build [ (f, entry_block f) ]);
  check_refused m "build_ssa" "outside" (build [ (instr_clone (find_instruction "next" f), entry_block f) ]);
  ignore (build_empty_phi (type_of (int m 0)) "" (builder_before (module_context m) (last (block "head" f))));
  check_refused m "build_ssa" "one entry for each edge" (build [])
