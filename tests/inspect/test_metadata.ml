open Llvm
open Llvm_inspect
open Harness
open Scene

let every_class () = Fixture.parse (Sample.read "../ast/samples/metadata.ll")

let first_word text = List.hd (String.split_on_char ' ' text)

(* The ways that the printer may write a field. *)
let spellings m : Metadata.field -> string list =
  let reference md = let text = Metadata.text ~within:m md in if contains text " = " then first_word text else text in
  function
  | Bool truth -> [ string_of_bool truth ]
  | Int n -> [ Int64.to_string n; Printf.sprintf "%Lu" n; Printf.sprintf "i64 %Ld" n ]
  | Wide_int _ -> [ "340282366920938463463374607431768211455" ]
  | Keyword word -> [ word ]
  | Flags flags -> [ String.concat " | " flags ]
  | String text -> [ "\"" ^ String.concat "\\0A" (String.split_on_char '\n' text) ^ "\"" ]
  | Node md -> (
      match Metadata.view md with
      | Expression [ ("DW_OP_consts", [ n ]) ] -> [ Int64.to_string n ]
      | _ -> [ reference md ])
  | Elements all -> [ "{" ^ String.concat ", " (List.map (Option.fold ~none:"null" ~some:reference) all) ^ "}" ]
  | Operations _ -> []

let printed_fields text =
  Str.full_split (Str.regexp "[( ][a-zA-Z_]+: ") text |> List.filter_map @@ function
  | Str.Delim label -> Some (String.sub label 1 (String.length label - 3))
  | Text _ -> None

let () = test "metadata: every field of every class is what LLVM prints" @@ fun () ->
  let m = every_class () in
  let classes = Hashtbl.create 32 in
  Metadata.nodes m |> List.iter (fun md ->
      let text = Metadata.text ~within:m md and fields = Metadata.fields md in
      let printed = printed_fields text in
      if Str.string_match (Str.regexp {|[^(]*!\([A-Za-z]+\)(|}) text 0 then
        Hashtbl.replace classes (Str.matched_group 1 text) ();
      let has name way = List.exists (fun ending -> contains text (name ^ ": " ^ way ^ ending)) [ ","; ")" ] in
      printed |> List.iter (fun name ->
          let ways = Option.fold ~none:[ "null" ] ~some:(spellings m) (Metadata.field md name) in
          if not (List.exists (has name) ways) then fail "%s is %s in %s" name (String.concat " or " ways) text);
      fields |> List.iter @@ function
      | _, Metadata.(Int 0L | Bool false | Elements _ | Operations _) -> ()
      | ("splitDebugInlining" | "tag" | "nameTableKind"), _ -> ()
      | name, _ -> if not (List.mem name printed) then fail "%s is not in %s" name text);
  check_int (Version.either 21 32 30) (Hashtbl.length classes)

let () = test "metadata: views" @@ fun () ->
  let m = every_class () in
  let views = List.map Metadata.view (Metadata.nodes m) in
  let is_int : Metadata_view.node -> bool = fun ty -> Source_type.text ty = "int" && Source_type.size ty = Some 32 in
  let cases : (Metadata_view.t -> bool) list =
    let open Metadata_view in
    [ (function Local_variable { name = "x"; parameter = Some 1; flags = [ "DIFlagArtificial" ]; ty; _ } -> is_int ty
              | _ -> false);
      (function Global_variable { name = "g"; linkage_name = "g"; line = 1; local = false; _ } -> true | _ -> false);
      (function Subprogram { name = "f"; flags; signature = Some _; _ } -> List.mem "DISPFlagOptimized" flags
              | _ -> false);
      (function Subroutine_type { result = None; params = [ p ]; variadic = false; _ } -> is_int (Some p) | _ -> false);
      (function Member { name = "m"; offset = 3; size = 0; extra = Some _; _ } -> true | _ -> false);
      (function Array_type { dimensions = [ _ ]; size = 64; element; _ } -> is_int element | _ -> false);
      (function Subrange { count = Some (Fixed -1L); lower = Some (Computed _); upper = None; _ } -> true | _ -> false);
      (function Location { line = 1; column = 2; scope = Some _; inlined_at = None } -> true | _ -> false);
      (function Compile_unit { language = "DW_LANG_C11"; producer = "me"; globals = [ _ ]; _ } -> true | _ -> false);
      (function Derived_type { tag = "DW_TAG_LLVM_ptrauth_type"; _ } -> true | _ -> false);
      (function Generic { header = "h"; operands = [ _; None; Some s; _ ]; _ } -> Metadata.view s = String "s"
              | _ -> false) ]
    @ Version.either 21
      [ (function Fixed_point_type { kind = "Rational"; encoding = "DW_ATE_signed_fixed"; _ } -> true | _ -> false) ] []
    @ Version.either 22 [ (function Compile_unit { language = "DW_LNAME_C"; globals = []; _ } -> true | _ -> false) ] []
    @ List.map ( = )
      [
        Enumerator { name = "e"; value = -1L; unsigned = true }; Assign_id; File { name = "a.c"; directory = "/" };
        Basic_type { name = "int"; size = 32; encoding = "DW_ATE_signed" };
        Namespace { name = "n"; scope = None; inline = true };
        Macro { kind = "DW_MACINFO_define"; name = "M"; value = "1"; line = 1 };
        Expression [ "DW_OP_constu", [ -1L ]; "DW_OP_LLVM_convert", [ 8L; 5L ] ] ]
  in
  List.iteri (fun index case -> check (Printf.sprintf "case %d matches" index) (List.exists case views)) cases;
  let x = param (Fixture.find_function "f" m) 0 in
  check_bool true (Metadata.view (value_as_metadata x) = Value x);
  check_string "i32 %x" (Metadata.text (value_as_metadata x));
  refused "Metadata.field" "no field \"nmae\", only: language" (fun () ->
      Metadata.field (List.find (fun md -> List.mem_assoc "producer" (Metadata.fields md)) (Metadata.nodes m)) "nmae");
  refused "Metadata.field" "a node that has fields" (fun () -> Metadata.field (value_as_metadata x) "name")

let () = test "metadata: text has the module's numbers, after edits too" @@ fun () ->
  let m = Fixture.parse {|!a = !{!0} !0 = !{!1, !"x"} !1 = distinct !{}|} in
  let c = module_context m and texts () = List.map (Metadata.text ~within:m) (Metadata.nodes m) in
  check_strings [ {|!0 = !{!1, !"x"}|}; "!1 = distinct !{}" ] (texts ());
  add_named_metadata_operand m "b" (mdnode c [| const_int (i8_type c) 7 |] |> fun v -> mdnode c [| v; v |]);
  check_contains "!2 = !{" (List.nth (texts ()) 2);
  let node = List.hd (Metadata.nodes m) in
  dispose_context c;
  refused "Metadata.view" "metadata" (fun () -> Metadata.view node)

(* Asks everything of a module that has the function @f, and gives its variables. *)
let interrogate m =
  Metadata.nodes m |> List.iteri (fun index md ->
      ignore (Metadata.view md);
      if index < 20 then
        ignore (Metadata.(fields md, text ~within:m md, subprogram md, inlined_at md), Source_type.size (Some md)));
  Seq.iter (fun i -> ignore (Source_member.path i, Source_variable.links i)) (module_instructions m);
  Source_variable.(List.map (fun v -> String.concat "|" [ function_name v; v.name; type_text v ]) (all m))

(* A reader strips debug information that has no version, but leaves the nodes of a named list. *)
let with_variable ?(scope = "distinct !DISubprogram(type: !DISubroutineType(types: null), name: \"f\")") nodes =
  let m = Fixture.parse (Printf.sprintf {|
    %%s = type { ptr, i32 }
    @g = global %%s zeroinitializer
    define void @f() {
      %%a = getelementptr %%s, ptr @g, i32 0, i32 0
      %%b = load ptr, ptr %%a
      %%c = getelementptr i8, ptr %%b, i64 8
      %%d = getelementptr i8, ptr %%d, i64 8
      ret void
    }
    !all = !{!0}
    !0 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", scope: !1, type: !2), expr: !DIExpression())
    !1 = %s
    %s|} scope nodes)
  in
  let pair = value_as_metadata (get_named_metadata m "all").(0) in
  global_set_metadata (Fixture.find_global "g" m) (mdkind_id (module_context m) "dbg") pair;
  m

let derived tag base = Printf.sprintf "distinct !DIDerivedType(tag: DW_TAG_%s, baseType: %s, size: 128)" tag base

let () = test "metadata: cycles, and operands of the wrong class" @@ fun () ->
  let check_type part nodes = check_contains part (List.hd (interrogate (with_variable nodes))) in
  check_type "f|g|? ****" ("!2 = " ^ derived "pointer_type" "!2");
  check_type "f|g|const ?" ("!2 = " ^ derived "const_type" "!2");
  check_type "f|g|? *" ("!2 = " ^ derived "pointer_type" {|!"text"|});
  check_type "f|g|?" "!2 = !{!2, null}";
  check_type "f|g|?[][]" "!2 = distinct !DICompositeType(tag: DW_TAG_array_type, baseType: !2, elements: !2)";
  check_type "f|g|? (? (" "!2 = distinct !DISubroutineType(types: !{!2, !2, !2})";
  check_type "::s::s"
    ({|!2 = distinct !DICompositeType(tag: DW_TAG_union_type, name: "s", scope: !2, size: 128, elements: !{!3, !3})
       !3 = |} ^ derived "member" "!2");
  let ring =
    with_variable ~scope:"distinct !DILexicalBlock(scope: !1)" "!2 = distinct !DILocation(scope: !1, inlinedAt: !2)"
  in
  let location = Option.get (List.hd (Source_variable.all ring)).ty in
  refused "Metadata.text" "inlined at itself" (fun () -> Metadata.text location);
  Fixture.check_misuse "Llvm_debuginfo.di_type_get_name" "too large" (fun () ->
      Llvm_debuginfo.di_type_get_name location);
  check_strings [ "|g|?" ] (interrogate ring);
  check_bool true (List.for_all (fun md -> Metadata.inlined_at md = []) (Metadata.nodes ring))

let () = test "metadata: chains of 100,000" @@ fun () ->
  let depth = scaled 100_000 in
  (* From the far end, so that the reader meets no forward reference. *)
  let chain link last =
    let node n = Printf.sprintf "!%d = %s\n" (depth - n) (link ("!" ^ string_of_int (depth - n + 1))) in
    with_variable ~scope:"distinct !DILexicalBlock(scope: !2)"
      (Printf.sprintf "!%d = %s\n" (depth + 1) last ^ String.concat "" (List.init (depth - 1) node))
  in
  check_contains " ****" (List.hd (interrogate (chain (derived "pointer_type") "!{}")));
  let blocks = chain (Printf.sprintf "distinct !DILexicalBlock(scope: %s)") {|distinct !DISubprogram(type: !DISubroutineType(types: null), name: "far")|} in
  check_strings [ "far|g|?" ] (interrogate blocks);
  let calls = chain (Printf.sprintf "distinct !DILocation(scope: !1, inlinedAt: %s)") "!DILocation(scope: !1)" in
  let innermost = Option.get (List.hd (Source_variable.all calls)).ty in
  check_int (depth - 1) (List.length (Metadata.inlined_at innermost));
  check_contains "inlinedAt: !DILocation(" (Metadata.text innermost)

let () = test "metadata: a temporary node is read until it is replaced" @@ fun () ->
  let c = create_context () in
  let open Llvm_mdbuilder in
  let later = Llvm_debuginfo.temporary_mdnode c [||] in
  let fields = [ "tag", String "DW_TAG_pointer_type"; "baseType", Metadata later ] in
  let pointer = node ~distinct:true c DIDerivedType fields in
  check_bool true (Metadata.view later = Tuple []);
  check_string "? *" (Source_type.text (Some pointer));
  Llvm_debuginfo.metadata_replace_all_uses_with later (node c DIBasicType [ "name", String "int" ]);
  check_string "int *" (Source_type.text (Some pointer));
  refused "Metadata.view" "replaced" (fun () -> Metadata.view later)

let () = test "metadata: a location inlined at itself is printed by its number, or refused" @@ fun () ->
  (* As an attachment of another kind, it is not the reader's to verify. *)
  let m = Fixture.parse {|
    declare void @takes(metadata)
    define void @f() {
      %x = alloca i8, !ring !0
      ret void
    }
    !0 = distinct !DILocation(line: 1, scope: !1, inlinedAt: !2)
    !1 = distinct !DISubprogram(type: !DISubroutineType(types: null), name: "f")
    !2 = distinct !DILocation(line: 2, scope: !1, inlinedAt: !0) |} in
  let c = module_context m and block = entry_block (Option.get (lookup_function "f" m)) in
  let x = List.hd (List.of_seq (module_instructions m)) and ring = List.hd (Metadata.nodes m) in
  let is_refused name print = Fixture.check_misuse name "inlined at itself" print in
  let value_is_refused v = is_refused "Llvm.string_of_llvalue" (fun () -> string_of_llvalue v) in
  check_contains "!ring !0" (string_of_llvalue x);
  check_contains "inlinedAt: !0)" (string_of_llmodule m);
  let wrapped = metadata_as_value c ring in
  value_is_refused wrapped;
  value_is_refused (mdnode c [| wrapped |]);
  is_refused "Llvm.dump_value" (fun () -> dump_value wrapped);
  let takes = Option.get (lookup_function "takes" m) in
  let signature = function_type (void_type c) [| metadata_type c |] in
  let call = build_call signature takes [| wrapped |] "" (builder_before c x) in
  value_is_refused call;
  is_refused "Llvm.string_of_llmodule" (fun () -> string_of_llmodule m);
  is_refused "Llvm_inspect.Metadata.text" (fun () -> Metadata.text ~within:m ring);
  delete_instruction call;
  check_contains "inlinedAt: !3" (Metadata.text ~within:m ring);
  remove_block block;
  value_is_refused (value_of_block block);
  value_is_refused x;
  remove_instruction x;
  value_is_refused x;
  Fixture.check_misuse "Llvm.params" "too large" (fun () -> params x);
  dispose_context (value_context x)
