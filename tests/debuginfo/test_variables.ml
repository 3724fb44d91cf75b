open Llvm
open Llvm_debuginfo
open Harness
open Scene

let () = scene "variables: a local one, preserved" @@ fun s ->
  let v = dibuild_create_auto_variable s.dib ~scope:s.sub ~name:"v" ~file:s.file ~line:6 ~ty:s.int ~always_preserve:true
      (flag Artificial) ~align_in_bits:64 in
  check_node s {|!DILocalVariable(name: "v", scope: sub, file: file, line: 6, type: int, flags: DIFlagArtificial, align: 64)|} v;
  check_int 6 (di_variable_get_line v);
  check_same (Some s.file) (di_variable_get_file v);
  check_same None (di_variable_get_file (variable s.dib ~scope:s.sub ~file:null ~ty:null "w"));
  refused "dibuild_create_auto_variable" "local scope" (fun () -> variable s.dib ~scope:s.file ~file:s.file ~ty:s.int "w");
  check_module s [ {|name: "v"|} ]

let () = scene "variables: parameters count from 1" @@ fun s ->
  let parameter argno = dibuild_create_parameter_variable s.dib ~scope:s.sub ~name:"x" ~argno ~file:s.file ~line:1
      ~ty:s.int ~always_preserve:false zero in
  check_node s {|!DILocalVariable(name: "x", arg: 65535, scope: sub, file: file, line: 1, type: int)|} (parameter 65535);
  List.iter (fun argno -> refused "dibuild_create_parameter_variable" "65535" (fun () -> parameter argno)) [ -1; 65536 ]

let () = scene "variables: a global one" @@ fun s ->
  let gve = global s ~expr:(dibuild_create_constant_value_expression s.dib (1 lsl 40)) "g" in
  check_node s "!DIGlobalVariableExpression(var: _, expr: !DIExpression(DW_OP_constu, 1099511627776, DW_OP_stack_value))" gve;
  check_node s
    "distinct !DIGlobalVariable(name: \"g\", linkageName: \"_g\", scope: cu, file: file, line: 5, type: int, \
     isLocal: true, isDefinition: true, align: 32)" (Option.get (di_global_variable_expression_get_variable gve));
  check_contains "expr: !DIExpression()" (text s (global s ~expr:null "h"));
  refused "dibuild_create_global_variable_expression" "DIFile" (fun () -> global s ~expr:s.file "i");
  refused "di_variable_get_line" "DIGlobalVariableExpression" (fun () -> di_variable_get_line gve);
  check_module s [ {|name: "g"|}; {|name: "h"|} ]

let () = scene "variables: expressions keep 64 bits" @@ fun s ->
  check_node s "!DIExpression(DW_OP_plus_uconst, 18446744073709551615, DW_OP_deref)" (dibuild_expression s.dib [| 0x23L; -1L; 6L |])

let declare_at_end s block =
  dibuild_insert_declare_at_end s.dib ~storage:s.slot ~var_info:s.var ~expr:s.expr ~location:s.location ~block

let () = scene "declare: before an instruction, and before the terminator" @@ fun s ->
  check_contains "#dbg_declare(ptr %slot, " (string_of_lldbgrecord (declare s));
  ignore (declare_at_end s s.entry);
  check_module s [ ")\n    #dbg_declare(ptr %slot, "; ")\n  ret void" ]

let () = scene "declare: at the end of an unfinished block" @@ fun s ->
  let block = append_block s.c "open" s.f in
  let record = declare_at_end s block in
  check_contains "#dbg_declare(ptr %slot, " (string_of_lldbgrecord record);
  ignore (build_unreachable (builder_at_end s.c block));
  check_contains "#dbg_declare(ptr %slot, " (string_of_lldbgrecord record);
  check_module s [ ")\n  unreachable" ]

let () = scene "declare: bad parts are refused" @@ fun s ->
  let refused_declare part ?(storage = s.slot) ?(var_info = s.var) ?(location = s.location) ?(instr = s.ret) () =
    refused "dibuild_insert_declare_before" part (fun () ->
        dibuild_insert_declare_before s.dib ~storage ~var_info ~expr:s.expr ~location ~instr) in
  let scope = subprogram s.dib ~file:s.file ~ty:s.signature "g" in
  refused_declare "DIExpression" ~var_info:s.expr ();
  refused_declare "null" ~location:null ();
  refused_declare "subprogram" ~location:(dibuild_create_debug_location s.c ~line:1 ~column:1 ~scope) ();
  refused_declare "expected" ~storage:(value_of_block s.entry) ();
  refused_declare "expected" ~storage:(mdstring s.c "s") ();
  refused_declare "block" ~instr:(instr_clone s.slot) ();
  check_bool false (contains (string_of_llmodule s.m) "#dbg");
  dispose_context s.c

let () = scene "builders: refuse once the module or the context is gone" @@ fun s ->
  let second = dibuilder (create_module s.c "second") in
  dispose_module s.m;
  refused "dibuild_finalize" "disposed" (fun () -> dibuild_finalize s.dib);
  check_string "t" (di_type_get_name (basic second "t"));
  dispose_context s.c;
  refused "dibuild_create_basic_type" "disposed" (fun () -> basic second "t")

let () = test "builders: are collected before or after their context" @@ fun () ->
  let build () =
    let s = create () in
    ignore (variable ~always_preserve:true s.dib ~scope:s.sub ~file:s.file ~ty:(pointer s (replaceable s "open")) "v");
    (s.c, s.m) in
  let early, m = build () in
  Gc.full_major ();
  Fixture.check_valid m;
  dispose_context early;
  dispose_context (fst (build ()));
  Gc.full_major ()

let () = scene "builders: refuse the nodes of another context" @@ fun s ->
  refused "dibuild_create_pointer_type" "context" (fun () -> pointer s (create ()).int)

let () = scene "builders: finalize twice, or with no unit" @@ fun s ->
  dibuild_finalize (dibuilder s.m);
  dibuild_finalize s.dib;
  ignore (global s ~expr:null "late");
  check_module s [ {|name: "late"|} ]
