(* The world that every test starts in: IR of each kind, some of it loose and some deleted. *)

open Llvm
open World

let add_types world =
  let c = world.context in
  let i32 = i32_type c in
  List.iter (add world "Llvm.lltype")
    [ x86_amx_type c; half_type c; fp128_type c; ppc_fp128_type c; array_type i32 0; struct_type c [||];
      vector_type (pointer_type c) 4; vector_type (double_type c) 4; function_type (struct_type c [| i32 |]) [||] ]

let add_constants world =
  let c = world.context in
  let i32 = i32_type c in
  List.iter (add world "Llvm.llvalue")
    [ mdnull c; undef i32; poison (vector_type i32 4); const_int i32 (-1); const_int (i1_type c) 1;
      const_null (scalable_vector_type i32 4); const_null (array_type i32 2); const_int (i64_type c) (1 lsl 40) ]

let add_attributes world =
  let c = world.context and sink = Fixture.find_function "sink" world.main in
  let of_sink index = Array.to_list (function_attrs sink index) in
  List.iter (add world "Llvm.llattribute")
    (create_enum_attr c "align" 8L :: List.concat_map of_sink AttrIndex.[ Function; Param 0; Param 1 ]);
  List.iter (fun name -> add world "Llvm.llattrkind" (enum_attr_kind name)) [ "nounwind"; "align"; "byval"; "range" ];
  List.iter (fun name -> add world "Llvm.llmdkind" (mdkind_id c name)) [ "note"; "dbg"; "range"; "prof"; "DIAssignID" ]

let add_debug_info world =
  let open Llvm_debuginfo in
  let c = world.context and f = Fixture.find_function "f" world.main and flags = diflags_get DIFlag.Zero in
  let builder = dibuilder world.main and scope = Option.get (get_subprogram f) in
  let file = dibuild_create_file builder ~filename:"b.c" ~directory:"/src" in
  let ty = dibuild_create_basic_type builder ~name:"int" ~size_in_bits:32 ~encoding:5 flags in
  let location = dibuild_create_debug_location c ~line:1 ~column:1 ~scope in
  let node cls fields = Llvm_mdbuilder.node c cls fields and at = Llvm_mdbuilder.Metadata scope in
  let namespace = dibuild_create_namespace builder ~parent_ref:file ~name:"n" ~export_symbols:false in
  let unit_builder = dibuilder (create_module c "with a unit") in
  let compile_unit =
    dibuild_create_compile_unit unit_builder C99 ~file_ref:file ~producer:"" ~is_optimized:false ~flags:""
      ~runtime_ver:0 ~split_name:"" Full ~dwoid:0 ~di_inlining:false ~di_profiling:false ~sys_root:"" ~sdk:""
  in
  List.iter (add world "Llvm_debuginfo.lldibuilder") [ builder; unit_builder ];
  add world "Llvm_debuginfo.lldiflags" flags;
  add world "Llvm.llvalue" (metadata_as_value c location);
  List.iter (add world "Llvm.llmetadata")
    [ file; ty; scope; location; namespace; compile_unit; llmetadata_null (); dibuild_expression builder [||];
      dibuild_create_subroutine_type builder ~file ~param_types:[| ty |] flags;
      dibuild_create_enumerator builder ~name:"e" ~value:1 ~is_unsigned:false;
      dibuild_get_or_create_subrange builder ~lower_bound:0 ~count:1;
      dibuild_create_qualified_type builder ~tag:0x26 ty;
      dibuild_create_lexical_block builder ~scope ~file ~line:1 ~column:1;
      dibuild_create_module builder ~parent_ref:file ~name:"m" ~config_macros:"" ~include_path:"" ~sys_root:"";
      dibuild_create_imported_module_from_namespace unit_builder ~scope:file ~namespace ~file ~line:1;
      dibuild_create_temp_macro_file unit_builder ~parent:(llmetadata_null ()) ~line:1 ~file;
      dibuild_create_auto_variable builder ~scope ~name:"n" ~file ~line:1 ~ty ~always_preserve:false flags
        ~align_in_bits:0;
      dibuild_create_label builder ~scope ~name:"l" ~file ~line:1 ~always_preserve:false;
      dibuild_create_replaceable_composite_type builder ~tag:0x13 ~name:"s" ~scope:file ~file ~line:1 ~runtime_lang:0
        ~size_in_bits:0 ~align_in_bits:0 flags ~unique_identifier:"";
      node DIObjCProperty []; node DICommonBlock [ ("scope", at) ]; temporary_mdnode c [||];
      Llvm_mdbuilder.tuple ~distinct:true c [ Null ]; value_as_metadata (mdnode c [||]);
      value_as_metadata (mdstring c "s"); value_as_metadata (param f 0); value_as_metadata f;
      value_as_metadata (const_int (i32_type c) 1) ]

let add_attached world global =
  Array.iter (fun (_, node) -> add world "Llvm.llmetadata" node) (global_copy_all_metadata global)

let add_strays world =
  let c = world.context in
  let loose = build_freeze (undef (i32_type c)) "loose" (builder c) and block = create_block c "loose" in
  let deleted = instr_clone loose and deleted_block = create_block c "deleted" in
  let disposed = create_module c "disposed" in
  List.iter (add world "Llvm.llvalue") [ loose; deleted; value_of_block block ];
  List.iter (add world "Llvm.llbasicblock") [ block; deleted_block ];
  List.iter (fun block -> add world "Llvm.llbuilder" (builder_at_end c block)) [ block; deleted_block ];
  add world "Llvm.llmodule" disposed;
  delete_instruction deleted;
  delete_block deleted_block;
  dispose_module disposed

(* Calls of intrinsics that lack their arguments, and a relocate whose invoke is not built yet. *)
let add_unfinished_calls world =
  let c = world.context in
  let m = create_module c "unfinished calls" in
  let f = define_function "f" (function_type (void_type c) [||]) m in
  let b = builder_at_end c (entry_block f) in
  let call name arguments =
    let ty = function_type (void_type c) (Array.map type_of arguments) in
    add world "Llvm.llvalue" (build_call ty (declare_function name ty m) arguments "" b)
  in
  let pad = build_landingpad (token_type c) f 0 "pad" b in
  call "llvm.experimental.gc.relocate" [| pad; const_int (i32_type c) 0; const_int (i32_type c) 0 |];
  List.iter (fun name -> call name [||]) [ "llvm.memcpy"; "llvm.dbg.value"; "llvm.lifetime.start" ];
  add world "Llvm.llvalue" f;
  add world "Llvm.llbasicblock" (entry_block f);
  add world "Llvm.llmodule" m

(* Types with billions of elements, and constants that do not spell them out. *)
let add_enormous world =
  let row = array_type (i32_type world.context) (1 lsl 31) in
  let add_type ty = add world "Llvm.lltype" ty; add world "Llvm.llvalue" (const_null ty) in
  List.iter add_type [ row; array_type row max_int ]

(* The same each time, so that an index names the same thing in every world. *)
let create () =
  Llvm_all_backends.initialize ();
  let world = of_module (Fixture.parse Samples.usual) in
  let c = world.context and f = Fixture.find_function "f" world.main in
  let exotic = Fixture.parse ~context:c Samples.exotic in
  let unfinished = Fixture.parse ~context:c "define void @sink(i32 %x, ptr %p) { ret void } declare { i32 } @open()" in
  let open_block = append_block c "open" (Fixture.find_function "open" unfinished) in
  List.iter (add_module world) [ exotic; unfinished ];
  List.iter (add world "Llvm.llbuilder")
    [ builder_before c (Fixture.find_instruction "frozen" f); builder_at_end c open_block; builder c ];
  List.iter (fun add -> add world)
    [ add_types; add_constants; add_attributes; add_debug_info; add_strays; add_unfinished_calls ];
  add world "Llvm.llcontext" (create_context ());
  add_attached world (Fixture.find_global "described" exotic);
  world
