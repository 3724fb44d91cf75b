(* Debug information. Neighbouring arguments differ, so that any two in the wrong order show. *)

open Llvm
open Llvm_debuginfo
open Report

let { Sample.c; m; f; find; _ } = Sample.fresh ()
let d = dibuilder m
let null = llmetadata_null ()
let flags = diflags_set (diflags_get DIFlag.Private) DIFlag.Prototyped
let file = dibuild_create_file d ~filename:"name.c" ~directory:"/folder"

(* A node's own text shows addresses, so nodes are printed with the module. *)
let keep node =
  say "get_metadata_kind" (get_metadata_kind node);
  add_named_metadata_operand m "kept" (metadata_as_value c node);
  node

let compile_unit d ~file language emission =
  dibuild_create_compile_unit d language ~file_ref:file ~producer:"producer" ~is_optimized:true ~flags:"-flags"
    ~runtime_ver:2 ~split_name:"split" emission ~dwoid:3 ~di_inlining:false ~di_profiling:true
    ~sys_root:"/root" ~sdk:"sdk"

let unit = compile_unit d ~file DWARFSourceLanguageKind.OCaml DWARFEmissionKind.Full
let scope = keep (dibuild_create_namespace d ~parent_ref:unit ~name:"space" ~export_symbols:true)
let ty = keep (dibuild_create_basic_type d ~name:"int" ~size_in_bits:32 ~encoding:5 (diflags_get DIFlag.Zero))

let languages () =
  DWARFSourceLanguageKind.
    [ (C89, DWARFEmissionKind.None); (C_plus_plus_14, LineTablesOnly); (Rust, Full); (BLISS, Full) ]
  |> List.iter @@ fun (language, emission) ->
  let m = create_module c "unit" in
  let d = dibuilder m in
  ignore (compile_unit d ~file language emission);
  dibuild_finalize d;
  print_ir m

let types () =
  let name = "name" and line_number = 7 and size_in_bits = 128 and align_in_bits = 16 and offset_in_bits = 64 in
  let member =
    dibuild_create_member_type d ~scope ~name ~file ~line_number ~size_in_bits ~align_in_bits ~offset_in_bits flags ~ty
  in
  let elements = [| member |] and subscripts = [| ty |] in
  let base =
    dibuild_create_struct_type d ~scope ~name ~file ~line_number ~size_in_bits ~align_in_bits flags ~derived_from:null
      ~elements DWARFSourceLanguageKind.C89 ~vtable_holder:null ~unique_id:"struct"
  in
  let pointer = dibuild_create_pointer_type d ~pointee_ty:ty ~size_in_bits ~align_in_bits ~address_space:1 ~name in
  let enumerator = keep (dibuild_create_enumerator d ~name ~value:(-3) ~is_unsigned:false) in
  [ member; base; pointer; dibuild_create_unspecified_type d ~name; dibuild_create_null_ptr_type d;
    dibuild_create_enumeration_type d ~scope ~name ~file ~line_number ~size_in_bits ~align_in_bits
      ~elements:[| enumerator |] ~class_ty:ty;
    dibuild_create_union_type d ~scope ~name ~file ~line_number ~size_in_bits ~align_in_bits flags ~elements
      ~run_time_language:2 ~unique_id:"union";
    dibuild_create_class_type d ~scope ~name ~file ~line_number ~size_in_bits ~align_in_bits ~offset_in_bits flags
      ~derived_from:ty ~elements ~vtable_holder:base ~template_params_node:null ~unique_identifier:"class";
    dibuild_create_array_type d ~size:96 ~align_in_bits ~ty ~subscripts;
    dibuild_create_static_member_type d ~scope:base ~name:"static" ~file ~line_number ~ty flags
      ~const_val:(const_int (i32_type c) 9) ~align_in_bits;
    dibuild_create_bit_field_member_type d ~scope:base ~name ~file ~line_num:7 ~size_in_bits:3 ~offset_in_bits:69
      ~storage_offset_in_bits:64 flags ~ty;
    dibuild_create_object_pointer_type d pointer ~implicit:true; dibuild_create_artificial_type d ~ty;
    dibuild_create_qualified_type d ~tag:0x26 ty; dibuild_create_reference_type d ~tag:0x10 ty;
    dibuild_create_typedef d ~ty ~name ~file ~line_no:7 ~scope ~align_in_bits;
    dibuild_create_inheritance d ~ty:base ~base_ty:ty ~base_offset:8 ~vb_ptr_offset:4 flags;
    dibuild_create_forward_decl d ~tag:0x13 ~name ~scope ~file ~line:7 ~runtime_lang:2 ~size_in_bits ~align_in_bits
      ~unique_identifier:"forward" ]
  |> List.map keep
  |> List.cons
    (dibuild_create_replaceable_composite_type d ~tag:0x13 ~name ~scope ~file ~line:7 ~runtime_lang:2 ~size_in_bits
       ~align_in_bits flags ~unique_identifier:"replaceable")
  |> List.iter (fun ty ->
      say (di_type_get_name ty)
        (di_type_get_size_in_bits ty, di_type_get_offset_in_bits ty, di_type_get_align_in_bits ty, di_type_get_line ty,
         List.map (diflags_test (di_type_get_flags ty)) DIFlag.[ Private; Public; FwdDecl; Artificial; Prototyped ]));
  ignore (keep (dibuild_get_or_create_array d ~data:elements));
  ignore (keep (dibuild_get_or_create_type_array d ~data:[| null; ty |]))

let globals () =
  let expression =
    dibuild_create_global_variable_expression d ~scope ~name:"name" ~linkage:"linkage" ~file ~line:4 ~ty
      ~is_local_to_unit:true ~expr:(dibuild_create_constant_value_expression d 5) ~decl:null ~align_in_bits:16
  in
  let variable = Option.get (di_global_variable_expression_get_variable (keep expression)) in
  say "variable" (di_variable_get_line variable, di_variable_get_file variable = Some file);
  say "file" (di_file_get_directory ~file, di_file_get_filename ~file, di_file_get_source ~file);
  say "di_scope_get_file" (di_scope_get_file ~scope:unit = Some file, di_scope_get_file ~scope = None);
  ignore (keep (dibuild_create_module d ~parent_ref:unit ~name:"name" ~config_macros:"-D" ~include_path:"/include"
                  ~sys_root:"/root"))

let code () =
  let subprogram =
    dibuild_create_function d ~scope ~name:"name" ~linkage_name:"linkage" ~file ~line_no:10
      ~ty:(dibuild_create_subroutine_type d ~file ~param_types:[| null; ty |] flags)
      ~is_local_to_unit:true ~is_definition:true ~scope_line:11 ~flags ~is_optimized:false
  in
  say "no subprogram" (get_subprogram f = None);
  set_subprogram f subprogram;
  say "subprogram" (get_subprogram f = Some subprogram, di_subprogram_get_line subprogram);
  let scope = keep (dibuild_create_lexical_block d ~scope:subprogram ~file ~line:12 ~column:3) in
  let outer = dibuild_create_debug_location c ~line:13 ~column:4 ~scope in
  let location = dibuild_create_debug_location ~inlined_at:outer c ~line:14 ~column:5 ~scope in
  say "location"
    (di_location_get_line ~location, di_location_get_column ~location, di_location_get_scope ~location = scope);
  say "inlined_at"
    (di_location_get_inlined_at ~location = Some outer, di_location_get_inlined_at ~location:outer = None);
  let sum = find "sum" and storage = find "slot" and expr = dibuild_expression d [||] in
  [ Some location; None; Some outer ] |> List.iter (fun at ->
      instr_set_debug_loc sum at;
      say "instr_get_debug_loc" (instr_get_debug_loc sum = at));
  let auto =
    dibuild_create_auto_variable d ~scope ~name:"auto" ~file ~line:15 ~ty ~always_preserve:true flags ~align_in_bits:16
  in
  let parameter =
    dibuild_create_parameter_variable d ~scope ~name:"n" ~argno:1 ~file ~line:16 ~ty ~always_preserve:false flags
  in
  [ dibuild_insert_declare_before d ~storage ~var_info:auto ~expr ~location ~instr:sum;
    dibuild_insert_declare_at_end d ~storage ~var_info:parameter ~expr ~location ~block:(entry_block f) ]
  |> List.iter (fun record -> say "record" (string_of_lldbgrecord record));
  let b = builder_before c sum and here = metadata_as_value c location in
  let mark name = build_neg (param f 0) name b in
  ignore (mark "after_records");
  position_before_dbg_records sum b;
  let early = mark "before_records" in
  set_current_debug_location b here;
  say "current_debug_location" (current_debug_location b = Some here);
  ignore (mark "located");
  set_inst_debug_location b early;
  position_at_end (append_block c "fresh" f) b;
  ignore (mark "still_located");
  clear_current_debug_location b;
  ignore (mark "nowhere")

let emit () =
  languages ();
  types ();
  globals ();
  code ();
  dibuild_finalize d;
  set_is_new_dbg_info_format m true;
  say "versions" (debug_metadata_version (), get_module_debug_metadata_version m, is_new_dbg_info_format m);
  print_ir m
