(* DWARF for -g: a compile unit, a scope for each function, and its variables. *)

open Llvm
open Llvm_debuginfo

type t = { context : llcontext; builder : lldibuilder; file : llmetadata; double : llmetadata }

(* Where code is being generated: a function, or a block in it. *)
type scope = { debug : t; scope : llmetadata }

let no_flags = diflags_get DIFlag.Zero
let dwarf_float_encoding = 4

let create m ~path ~optimised =
  let context = module_context m and builder = dibuilder m in
  let file = dibuild_create_file builder ~filename:path ~directory:(Sys.getcwd ()) in
  let version = value_as_metadata (const_int (i32_type context) (debug_metadata_version ())) in
  add_module_flag m ModuleFlagBehavior.Warning "Debug Info Version" version;
  ignore
    (dibuild_create_compile_unit builder DWARFSourceLanguageKind.C ~file_ref:file ~producer:"kaleidoscope"
       ~is_optimized:optimised ~flags:"" ~runtime_ver:0 ~split_name:"" DWARFEmissionKind.Full ~dwoid:0
       ~di_inlining:false ~di_profiling:false ~sys_root:"" ~sdk:"");
  let double =
    dibuild_create_basic_type builder ~name:"double" ~size_in_bits:64 ~encoding:dwarf_float_encoding no_flags
  in
  { context; builder; file; double }

let finish debug = dibuild_finalize debug.builder

let enter_function f ({ name; parameters; _ } : Ast.prototype) ({ builder; file; double; _ } as debug) =
  let param_types = Array.make (1 + List.length parameters) double in
  let scope =
    dibuild_create_function builder ~scope:file ~name:name.text ~linkage_name:"" ~file ~line_no:name.at.line
      ~ty:(dibuild_create_subroutine_type builder ~file ~param_types no_flags)
      ~is_local_to_unit:false ~is_definition:true ~scope_line:name.at.line
      ~flags:(diflags_get DIFlag.Prototyped) ~is_optimized:false
  in
  set_subprogram f scope;
  { debug; scope }

let enter_block ({ line; column } : Ast.position) { debug; scope } =
  { debug; scope = dibuild_create_lexical_block debug.builder ~scope ~file:debug.file ~line ~column }

let location ({ line; column } : Ast.position) { debug; scope } =
  dibuild_create_debug_location debug.context ~line ~column ~scope

let locate b at within = set_current_debug_location b (metadata_as_value within.debug.context (location at within))

(* Says that the variable lives in [storage]. A parameter has its number, from 1. *)
let declare ?parameter ({ text = name; at } : Ast.name) storage block ({ debug; scope } as within) =
  let { builder; file; double = ty; _ } = debug and line = at.line in
  let var_info =
    match parameter with
    | Some argno ->
      dibuild_create_parameter_variable builder ~scope ~name ~argno ~file ~line ~ty ~always_preserve:true no_flags
    | None ->
      dibuild_create_auto_variable builder ~scope ~name ~file ~line ~ty ~always_preserve:true no_flags
        ~align_in_bits:0
  in
  ignore
    (dibuild_insert_declare_at_end builder ~storage ~var_info ~expr:(dibuild_expression builder [||])
       ~location:(location at within) ~block)
