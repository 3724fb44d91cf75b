(* Writes list.o, a program with the debug information that a compiler would give this list.c:

   1  struct node { int value; struct node *next; };
   2  struct node second = { 2, 0 }, first = { 1, &second };
   3  int main(void) {
   4    int squares[3] = { 1, 4, 9 };
   5    return 0;
   6  }

   Link it with cc, and gdb can print [*first.next] and [squares]. *)

open Llvm
open Llvm_debuginfo

let c = create_context ()
let m = create_module c "list"
let i32 = i32_type c

let dib = dibuilder m
let null = llmetadata_null ()
let no_flags = diflags_get Zero
let file = dibuild_create_file dib ~filename:"list.c" ~directory:"."

let compile_unit =
  dibuild_create_compile_unit dib C11 ~file_ref:file ~producer:"debuggable" ~is_optimized:false ~flags:""
    ~runtime_ver:0 ~split_name:"" Full ~dwoid:0 ~di_inlining:false ~di_profiling:false ~sys_root:"" ~sdk:""

let int_info =
  dibuild_create_basic_type dib ~name:"int" ~size_in_bits:32 ~encoding:(dwarf_constant "DW_ATE_signed") no_flags

(* The members name the struct that they are part of, so they are built on a temporary one. *)
let node_info =
  let temporary =
    dibuild_create_replaceable_composite_type dib ~tag:(dwarf_constant "DW_TAG_structure_type") ~name:"node"
      ~scope:file ~file ~line:1 ~runtime_lang:0 ~size_in_bits:0 ~align_in_bits:0 no_flags ~unique_identifier:""
  in
  let member name ~offset_in_bits ty =
    dibuild_create_member_type dib ~scope:temporary ~name ~file ~line_number:1
      ~size_in_bits:(di_type_get_size_in_bits ty) ~align_in_bits:0 ~offset_in_bits no_flags ~ty
  in
  let pointer =
    dibuild_create_pointer_type dib ~pointee_ty:temporary ~size_in_bits:64 ~align_in_bits:0 ~address_space:0 ~name:""
  in
  let elements = [| member "value" ~offset_in_bits:0 int_info; member "next" ~offset_in_bits:64 pointer |] in
  let node =
    dibuild_create_struct_type dib ~scope:file ~name:"node" ~file ~line_number:1 ~size_in_bits:128 ~align_in_bits:0
      no_flags ~derived_from:null ~elements C89 ~vtable_holder:null ~unique_id:""
  in
  metadata_replace_all_uses_with temporary node;
  node

let define_node name value next =
  let global = define_global name (const_struct c [| const_int i32 value; next |]) m in
  global_set_metadata global (mdkind_id c "dbg")
    (dibuild_create_global_variable_expression dib ~scope:compile_unit ~name ~linkage:"" ~file ~line:2 ~ty:node_info
       ~is_local_to_unit:false ~expr:null ~decl:null ~align_in_bits:0);
  global

let define_main () =
  let main = define_function "main" (function_type i32 [||]) m in
  let scope =
    dibuild_create_function dib ~scope:file ~name:"main" ~linkage_name:"" ~file ~line_no:3
      ~ty:(dibuild_create_subroutine_type dib ~file ~param_types:[| int_info |] no_flags)
      ~is_local_to_unit:false ~is_definition:true ~scope_line:3 ~flags:no_flags ~is_optimized:false
  in
  set_subprogram main scope;
  let b = builder_at_end c (entry_block main) in
  let on line = dibuild_create_debug_location c ~line ~column:3 ~scope in
  let squares = build_alloca (array_type i32 3) "squares" b in
  let store = build_store (const_array i32 (Array.map (const_int i32) [| 1; 4; 9 |])) squares b in
  instr_set_debug_loc store (Some (on 4));
  instr_set_debug_loc (build_ret (const_int i32 0) b) (Some (on 5));
  let ty =
    dibuild_create_array_type dib ~size:96 ~align_in_bits:0 ~ty:int_info
      ~subscripts:[| dibuild_get_or_create_subrange dib ~lower_bound:0 ~count:3 |]
  in
  let var_info =
    dibuild_create_auto_variable dib ~scope ~name:"squares" ~file ~line:4 ~ty ~always_preserve:false no_flags
      ~align_in_bits:0
  in
  ignore
    (dibuild_insert_declare_before dib ~storage:squares ~var_info ~expr:(dibuild_expression dib [||])
       ~location:(on 4) ~instr:store)

let write_object path =
  let open Llvm_target in
  Llvm_all_backends.initialize ();
  let triple = Target.default_triple () in
  let machine = TargetMachine.create ~triple ~level:None ~reloc_mode:PIC (Target.by_triple triple) in
  set_target_triple triple m;
  DataLayout.set_module_layout (TargetMachine.data_layout machine) m;
  TargetMachine.emit_to_file m ObjectFile path machine

let () =
  add_module_flag m Warning "Debug Info Version" (value_as_metadata (const_int i32 (debug_metadata_version ())));
  ignore (define_node "first" 1 (define_node "second" 2 (const_null (pointer_type c))));
  define_main ();
  dibuild_finalize dib;
  write_object "list.o"
