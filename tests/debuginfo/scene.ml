(* A function with debug information, and assertions on the text of nodes. *)

open Llvm
open Llvm_debuginfo
open Harness

(* define void @f(i32 %x) { %slot = alloca i32; ret void }, described by [sub]. *)
type t = {
  c : llcontext; m : llmodule; f : llvalue; entry : llbasicblock; b : llbuilder;
  x : llvalue; slot : llvalue; ret : llvalue;
  dib : lldibuilder; file : llmetadata; cu : llmetadata; int : llmetadata; signature : llmetadata;
  sub : llmetadata; location : llmetadata; var : llmetadata; expr : llmetadata;
}

let null = llmetadata_null ()
let zero = diflags_get DIFlag.Zero
let flag = diflags_get

let compile_unit ?(language = DWARFSourceLanguageKind.C99) ?(kind = DWARFEmissionKind.Full) ?(dwoid = 0) dib file =
  dibuild_create_compile_unit dib language ~file_ref:file ~producer:"test" ~is_optimized:false ~flags:""
    ~runtime_ver:0 ~split_name:"" kind ~dwoid ~di_inlining:true ~di_profiling:false ~sys_root:"" ~sdk:""

let subprogram ?(is_definition = true) dib ~file ~ty name =
  dibuild_create_function dib ~scope:file ~name ~linkage_name:"" ~file ~line_no:1 ~ty ~is_local_to_unit:false
    ~is_definition ~scope_line:1 ~flags:zero ~is_optimized:false

let variable ?(always_preserve = false) dib ~scope ~file ~ty name =
  dibuild_create_auto_variable dib ~scope ~name ~file ~line:2 ~ty ~always_preserve zero ~align_in_bits:0

let basic ?(size_in_bits = 32) dib name = dibuild_create_basic_type dib ~name ~size_in_bits ~encoding:5 zero

let create () =
  let { Fixture.c; m; f; entry; b } = Fixture.open_function [ "x", i32_type ] in
  let slot = build_alloca (i32_type c) "slot" b in
  let ret = build_ret_void b in
  add_module_flag m ModuleFlagBehavior.Warning "Debug Info Version"
    (value_as_metadata (const_int (i32_type c) (debug_metadata_version ())));
  let dib = dibuilder m in
  let file = dibuild_create_file dib ~filename:"a.c" ~directory:"/src" in
  let cu = compile_unit dib file and int = basic dib "int" in
  let signature = dibuild_create_subroutine_type dib ~file ~param_types:[| null; int |] zero in
  let sub = subprogram dib ~file ~ty:signature "f" in
  set_subprogram f sub;
  { c; m; f; entry; b; x = param f 0; slot; ret; dib; file; cu; int; signature; sub;
    location = dibuild_create_debug_location c ~line:2 ~column:3 ~scope:sub;
    var = variable dib ~scope:sub ~file ~ty:int "n"; expr = dibuild_expression dib [||] }

let scene name body = test name (fun () -> body (create ()))

let structure ?(language = DWARFSourceLanguageKind.C89) ?(size_in_bits = 64) s name elements =
  dibuild_create_struct_type s.dib ~scope:s.file ~name ~file:s.file ~line_number:7 ~size_in_bits ~align_in_bits:32
    zero ~derived_from:null ~elements language ~vtable_holder:null ~unique_id:""

let member ?(offset_in_bits = 0) s ~scope name ty =
  dibuild_create_member_type s.dib ~scope ~name ~file:s.file ~line_number:8 ~size_in_bits:64 ~align_in_bits:0
    ~offset_in_bits zero ~ty

let pointer s pointee_ty =
  dibuild_create_pointer_type s.dib ~pointee_ty ~size_in_bits:64 ~align_in_bits:0 ~address_space:0 ~name:""

let replaceable s name =
  dibuild_create_replaceable_composite_type s.dib ~tag:0x13 ~name ~scope:s.file ~file:s.file ~line:7 ~runtime_lang:0
    ~size_in_bits:64 ~align_in_bits:32 (flag FwdDecl) ~unique_identifier:""

let global ?(decl = null) s ~expr name =
  dibuild_create_global_variable_expression s.dib ~scope:s.cu ~name ~linkage:"_g" ~file:s.file ~line:5 ~ty:s.int
    ~is_local_to_unit:true ~expr ~decl ~align_in_bits:32

let declare s =
  dibuild_insert_declare_before s.dib ~storage:s.slot ~var_info:s.var ~expr:s.expr ~location:s.location ~instr:s.ret

(* Outside a module, LLVM prints a node as "<address> = text", with addresses for its operands. Here
   those of the scene and of [named] become their names, and the others "_". *)
let text ?(named = []) s md =
  let printed md = string_of_llvalue (metadata_as_value s.c md) in
  let address text = List.hd (String.split_on_char '>' (String.sub text 1 (String.length text - 1))) in
  let known = named @ [ "file", s.file; "cu", s.cu; "int", s.int; "signature", s.signature; "sub", s.sub ] in
  let names = List.map (fun (name, md) -> (address (printed md), name)) known in
  let rename piece =
    match String.index_opt piece '>' with
    | Some close when String.starts_with ~prefix:"0x" piece ->
      Option.value ~default:"_" (List.assoc_opt (String.sub piece 0 close) names)
      ^ String.sub piece (close + 1) (String.length piece - close - 1)
    | _ -> "<" ^ piece
  in
  match String.split_on_char '<' (printed md) with
  | "" :: _ :: _ as pieces ->
    let whole = String.concat "" (List.map rename (List.tl pieces)) in
    let start = String.index whole '=' + 2 in
    String.sub whole start (String.length whole - start)
  | _ -> printed md

let check_node ?named s want md = check_string want (text ?named s md)
let check_same want got = check "the nodes are the same" (want = got)

(* Finalizes and verifies the module, and looks for each of [parts] in its text. *)
let check_module s parts =
  dibuild_finalize s.dib;
  Fixture.check_valid s.m;
  List.iter (fun part -> check_contains part (string_of_llmodule s.m)) parts

let refused name part f = Fixture.check_misuse ("Llvm_debuginfo." ^ name) part f
