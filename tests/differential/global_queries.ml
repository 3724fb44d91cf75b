(* Modules, variables, functions and their attributes. *)

open Llvm
open Report

let modules () =
  let c = create_context () in
  let m = create_module c "name" in
  say "a new module" (get_module_identifier m, target_triple m, data_layout m, module_context m == c);
  set_module_identifier m "other";
  set_target_triple "x86_64-linux-gnu" m;
  set_data_layout "e-p:32:32" m;
  set_module_inline_asm m "nop";
  say "a changed module" (get_module_identifier m, target_triple m, data_layout m);
  say "dump_module" (errors_of (fun () -> dump_module m));
  dispose_module m;
  dispose_context c

let variables () =
  let { Sample.c; m; find; _ } = Sample.fresh () in
  let i8 = i8_type c and g = find "first" in
  m |> iter_globals (fun g ->
      say (value_name g) (is_declaration g, linkage g, alignment g, is_global_constant g, global_parent g == m);
      say "global_initializer" (Option.map text (global_initializer g)));
  round_trip "linkage" set_linkage linkage
    Linkage.[ Available_externally; Link_once; Link_once_odr; Weak; Weak_odr; Appending; Internal; Private;
              External_weak; Common; Linker_private; Linker_private_weak; External ] g;
  round_trip "visibility" set_visibility visibility Visibility.[ Hidden; Protected; Default ] g;
  round_trip "dll" set_dll_storage_class dll_storage_class DLLStorageClass.[ DLLImport; DLLExport; Default ] g;
  round_trip "thread_local_mode" set_thread_local_mode thread_local_mode
    ThreadLocalMode.[ GeneralDynamic; LocalDynamic; InitialExec; LocalExec; None ] g;
  [ (set_unnamed_addr, unnamed_addr); (set_global_constant, is_global_constant); (set_thread_local, is_thread_local);
    (set_externally_initialized, is_externally_initialized) ]
  |> List.iter (fun (set, get) -> round_trip "flag" set get [ true; false ] g);
  round_trip "section" set_section section [ ".data" ] g;
  List.iter (round_trip "alignment" set_alignment alignment [ 1; 64 ]) [ g; find "slot"; find "whole"; find "callee" ];
  round_trip "no alignment" set_alignment alignment [ 0 ] g;
  let one = const_int i8 1 in
  say "a name that is taken"
    (texts [| declare_global i8 "first" m; define_global "first" one m; declare_global (type_of g) "third" m |]);
  say "new variables"
    (texts [| declare_global i8 "" m; declare_global i8 "" m; declare_qualified_global i8 "far" 3 m;
              declare_qualified_global i8 "far" 3 m; define_qualified_global "away" one 2 m; declare_global i8 "f" m;
              add_alias m i8 0 g "alias" |]);
  say "lookup_global" (List.map (fun name -> lookup_global name m <> None) [ "second"; "f"; "alias"; "none" ]);
  remove_initializer (find "offset");
  set_initializer one (declare_global i8 "late" m);
  delete_global (find "second");
  print_ir m

let functions () =
  let { Sample.c; m; f; find; _ } = Sample.fresh () in
  let ty = function_type (void_type c) [| i8_type c |] and callee = find "callee" in
  say "a name that is taken"
    (texts [| declare_function "callee" ty m; define_function "callee" ty m; declare_function "first" ty m |]);
  say "lookup_function" (List.map (fun name -> lookup_function name m <> None) [ "f"; "first"; "none"; "" ]);
  round_trip "function_call_conv" set_function_call_conv function_call_conv
    CallConv.[ cold; x86_stdcall; x86_fastcall; fast; 100; c ] callee;
  round_trip "gc" set_gc gc [ Some "shadow-stack"; None ] callee;
  say "params" (texts (params f), text (param f 2), param_parent (param f 0) == f, is_declaration f);
  delete_function (define_function "doomed" ty m);
  print_ir m

let intrinsics () =
  let { Sample.c; m; f; _ } = Sample.fresh () in
  let id = lookup_intrinsic_id "llvm.abs" and types = [| i16_type c |] and trap = lookup_intrinsic_id "llvm.trap" in
  let abs = intrinsic_declaration m id types in
  say "lookup_intrinsic_id" (id, lookup_intrinsic_id "llvm.abs.i8", lookup_intrinsic_id "abs");
  say "intrinsic_id" (intrinsic_id abs, intrinsic_id f, is_intrinsic abs, is_intrinsic f, text abs);
  say "intrinsic_name" (intrinsic_name trap, intrinsic_overloaded_name m id types, intrinsic_is_overloaded id);
  say "intrinsic_type" (string_of_lltype (intrinsic_type c id types))

let attributes () =
  let { Sample.c; m; find; _ } = Sample.fresh () in
  let names = [ "nounwind"; "noundef"; "signext"; "dereferenceable" ] in
  let describe attribute =
    match repr_of_attr attribute with
    | AttrRepr.Enum (kind, n) -> (List.find (fun name -> enum_attr_kind name = kind) names, Int64.to_string n)
    | AttrRepr.String (key, value) -> (key, value)
  in
  let edit value add list remove_enum remove_string =
    [ (AttrIndex.Function, "nounwind", 0L); (Return, "noundef", 0L); (Param 1, "dereferenceable", 16L) ]
    |> List.iter @@ fun (index, name, n) ->
    add value (create_enum_attr c name n) index;
    add value (create_string_attr c "key" "value") index;
    add value (attr_of_repr c (AttrRepr.String ("kept", ""))) index;
    say "attributes" (Array.map describe (list value index));
    remove_enum value (enum_attr_kind name) index;
    List.iter (fun key -> remove_string value key index) [ "key"; "absent" ];
    say "attributes left" (Array.map describe (list value index))
  in
  edit (find "callee") add_function_attr function_attrs remove_enum_function_attr remove_string_function_attr;
  edit (find "called") add_call_site_attr call_site_attrs remove_enum_call_site_attr remove_string_call_site_attr;
  say "attr_of_repr" (attr_of_repr c (AttrRepr.Enum (enum_attr_kind "align", 8L)) = create_enum_attr c "align" 8L);
  attempt "enum_attr_kind" (fun () -> ignore (enum_attr_kind "unheard-of"));
  attempt "create_enum_attr" (fun () -> ignore (create_enum_attr c "unheard-of" 0L));
  print_ir m

let emit () =
  modules ();
  variables ();
  functions ();
  intrinsics ();
  attributes ()
