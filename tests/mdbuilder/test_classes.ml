(* LLVM's parser is the reference: a node built from fields must be the one that it reads from their text. *)

open Llvm
open Llvm_mdbuilder
open Harness
open Nodes

let file = {|!DIFile(filename: "a.c", directory: "/")|}
let ty name = Printf.sprintf {|!DIBasicType(name: "%s")|} name
let scope = {|!DISubprogram(name: "f", type: !DISubroutineType(types: null), spFlags: 0)|}
let list n = Printf.sprintf "!{%s}" (ty (string_of_int n))
let expr n = Printf.sprintf "!DIExpression(DW_OP_constu, %d)" n
let global = {|!DIGlobalVariable(name: "g")|}
let member = "!DIDerivedType(tag: DW_TAG_member, baseType: null)"

(* Every field of every class, in order, each with a value of its own. *)
let examples : (Class.t * string * (string * string) list) list =
  let name = ("name", {|"n"|}) and place = [ "file", file; "line", "3" ] and layout = [ "size", "64"; "align", "8" ] in
  let flags = ("flags", "DIFlagPublic | DIFlagVector") and bounds = [ "lowerBound", "-1"; "upperBound", expr 1; "stride", global ] in
  [ DIAssignID, "DIAssignID", [];
    DIBasicType, "DIBasicType",
    [ "tag", "DW_TAG_unspecified_type"; name ] @ layout
    @ [ "dataSize", "60"; "encoding", "DW_ATE_float"; "num_extra_inhabitants", "2"; flags; "scope", scope ] @ place;
    DICommonBlock, "DICommonBlock", [ "scope", scope; "declaration", global; name ] @ place;
    DICompileUnit, "DICompileUnit",
    [ "language", "DW_LANG_Zig"; "file", file; "producer", {|"p"|}; "isOptimized", "true"; "flags", {|"-O"|};
      "runtimeVersion", "2"; "splitDebugFilename", {|"s"|}; "emissionKind", "DebugDirectivesOnly"; "enums", list 1;
      "retainedTypes", list 2; "globals", list 3; "imports", list 4; "macros", list 5; "dwoId", "1099511627776";
      "splitDebugInlining", "false"; "debugInfoForProfiling", "true"; "nameTableKind", "Apple";
      "rangesBaseAddress", "true"; "sysroot", {|"r"|}; "sdk", {|"k"|}; "dialect", "DW_LLVM_LANG_DIALECT_simt" ];
    DICompileUnit, "DICompileUnit", [ "file", file; "sourceLanguageName", "DW_LNAME_C"; "sourceLanguageVersion", "199901" ];
    DICompositeType, "DICompositeType",
    [ "tag", "DW_TAG_array_type"; name; "scope", scope ] @ place @ [ "baseType", ty "b" ] @ layout
    @ [ "offset", "16"; "num_extra_inhabitants", "2"; flags; "elements", list 1; "runtimeLang", "DW_LANG_ObjC";
        "vtableHolder", ty "v"; "templateParams", list 2; "identifier", {|"i"|}; "discriminator", member;
        "dataLocation", expr 1; "associated", expr 2; "allocated", expr 3; "rank", "4"; "annotations", list 3;
        "specification", ty "s"; "enumKind", "DW_APPLE_ENUM_KIND_Closed"; "bitStride", expr 4 ];
    DIDerivedType, "DIDerivedType",
    [ "tag", "DW_TAG_member"; name; "scope", scope ] @ place @ [ "baseType", ty "b" ] @ layout
    @ [ "offset", expr 1; flags; "extraData", ty "x"; "dwarfAddressSpace", "0"; "annotations", list 1 ];
    DIDerivedType, "DIDerivedType",
    [ "tag", "DW_TAG_LLVM_ptrauth_type"; "baseType", ty "b"; "ptrAuthKey", "2"; "ptrAuthIsAddressDiscriminated", "true";
      "ptrAuthExtraDiscriminator", "9"; "ptrAuthIsaPointer", "false"; "ptrAuthAuthenticatesNullValues", "true" ];
    DIEnumerator, "DIEnumerator", [ name; "value", "5"; "isUnsigned", "true" ];
    DIExpression, "DIExpression", [];
    DIFile, "DIFile",
    [ "filename", {|"f"|}; "directory", {|"d"|}; "checksumkind", "CSK_MD5";
      "checksum", Printf.sprintf "%S" (String.make 32 'a'); "source", {|""|} ];
    DIFixedPointType, "DIFixedPointType",
    [ "tag", "DW_TAG_base_type"; name ] @ layout @ [ "encoding", "DW_ATE_signed_fixed"; flags; "kind", "Decimal"; "factor", "-2" ]
    @ (("scope", scope) :: place);
    DIFixedPointType, "DIFixedPointType", [ "kind", "Rational"; "numerator", "1"; "denominator", "3" ];
    DIGenericSubrange, "DIGenericSubrange", ("count", "5") :: bounds;
    DIGlobalVariable, "DIGlobalVariable",
    [ name; "linkageName", {|"l"|}; "scope", scope ] @ place
    @ [ "type", ty "t"; "isLocal", "true"; "isDefinition", "false"; "declaration", member; "templateParams", list 1;
        "align", "8"; "annotations", list 2 ];
    DIGlobalVariableExpression, "DIGlobalVariableExpression", [ "var", global; "expr", expr 1 ];
    DIImportedEntity, "DIImportedEntity",
    [ "tag", "DW_TAG_imported_module"; name; "scope", scope; "entity", global ] @ place @ [ "elements", list 1 ];
    DILabel, "DILabel", [ "scope", scope; name ] @ place @ [ "column", "4"; "isArtificial", "true"; "coroSuspendIdx", "0" ];
    DILexicalBlock, "DILexicalBlock", (("scope", scope) :: place) @ [ "column", "4" ];
    DILexicalBlockFile, "DILexicalBlockFile", [ "scope", scope; "file", file; "discriminator", "2" ];
    DILocalVariable, "DILocalVariable",
    [ name; "arg", "2"; "scope", scope ] @ place @ [ "type", ty "t"; flags; "align", "8"; "annotations", list 1 ];
    DILocation, "DILocation",
    [ "line", "3"; "column", "4"; "scope", scope; "inlinedAt", Printf.sprintf "!DILocation(scope: %s)" scope;
      "isImplicitCode", "true"; "atomGroup", "5"; "atomRank", "6" ];
    DIMacro, "DIMacro", [ "type", "DW_MACINFO_undef"; "line", "3"; name; "value", {|"v"|} ];
    DIMacroFile, "DIMacroFile", [ "line", "3"; "file", file; "nodes", list 1 ];
    DIModule, "DIModule",
    [ "scope", scope; name; "configMacros", {|"c"|}; "includePath", {|"i"|}; "apinotes", {|"a"|} ] @ place @ [ "isDecl", "true" ];
    DINamespace, "DINamespace", [ name; "scope", scope; "exportSymbols", "true" ];
    DIObjCProperty, "DIObjCProperty", (name :: place) @ [ "setter", {|"s"|}; "getter", {|"g"|}; "attributes", "4"; "type", ty "t" ];
    DIStringType, "DIStringType",
    [ name; "stringLength", global; "stringLengthExpression", expr 1; "stringLocationExpression", expr 2 ] @ layout
    @ [ "encoding", "DW_ATE_UTF" ];
    DISubprogram, "DISubprogram",
    [ name; "linkageName", {|"l"|}; "scope", ty "s" ] @ place
    @ [ "type", "!DISubroutineType(types: null)"; "scopeLine", "4"; "containingType", ty "c"; "virtualIndex", "5";
        "thisAdjustment", "-6"; flags; "spFlags", "DISPFlagVirtual | DISPFlagOptimized"; "unit", "null";
        "templateParams", list 1; "declaration", scope; "retainedNodes", "!{}"; "thrownTypes", list 3;
        "annotations", list 4; "targetFuncName", {|"t"|}; "keyInstructions", "true" ];
    DISubrange, "DISubrange", ("count", "5") :: bounds;
    DISubrangeType, "DISubrangeType",
    [ name; "scope", scope ] @ place @ layout @ [ flags; "baseType", ty "b" ] @ bounds @ [ "bias", "7" ];
    DISubroutineType, "DISubroutineType", [ flags; "cc", "DW_CC_pass_by_value"; "types", list 1 ];
    DITemplateTypeParameter, "DITemplateTypeParameter", [ name; "type", ty "t"; "defaulted", "true" ];
    DITemplateValueParameter, "DITemplateValueParameter",
    [ "tag", "DW_TAG_GNU_template_parameter_pack"; name; "type", ty "t"; "defaulted", "true"; "value", list 1 ];
    GenericDINode, "GenericDINode", [ "tag", "DW_TAG_label"; "header", {|"h"|} ] ]

let element c text =
  match text.[0], int_of_string_opt text, bool_of_string_opt text with
  | '!', _, _ -> Metadata (parsed c text)
  | '"', _, _ -> String (String.sub text 1 (String.length text - 2))
  | _, Some n, _ -> I64 (Int64.of_int n)
  | _, _, Some truth -> I1 truth
  | _ -> if text = "null" then Null else String text

(* The first version of LLVM that has a field, with this value. *)
let first_with (cls : Class.t) (field, text) =
  match cls, field with
  | DIFixedPointType, _ when Version.major < 21 -> 21
  | (DIBasicType | DIFixedPointType), ("scope" | "file" | "line") | _, "dialect" -> 23
  | (DIFixedPointType | DISubrangeType), _ -> 21
  | _, ("num_extra_inhabitants" | "specification") -> 20
  | _, ("enumKind" | "bitStride" | "atomGroup" | "atomRank" | "keyInstructions") -> 21
  | DILabel, ("column" | "isArtificial" | "coroSuspendIdx") -> 21
  | _, "offset" when text.[0] = '!' -> 21
  | _, ("dataSize" | "sourceLanguageName" | "sourceLanguageVersion") -> 22
  | _ -> 19

(* Older parsers swap a getter and a setter, and lose an empty source. *)
let is_misparsed (field, _) = Version.major < 22 && List.mem field [ "getter"; "setter"; "source" ]

let check_as_parsed c (cls : Class.t) name given =
  let distinct = if cls = DIAssignID || cls = DICompileUnit then "distinct " else "" in
  let body = String.concat ", " (List.map (fun (field, text) -> field ^ ": " ^ text) given) in
  let want = parsed c (Printf.sprintf "%s!%s(%s)" distinct name body) in
  let by_name = node c cls (List.rev_map (fun (field, text) -> (field, element c text)) given) in
  let b = create c in
  set_class b cls;
  List.iter (fun field -> add b (element c (Option.value ~default:"null" (List.assoc_opt field given))))
    (List.filter (fun field -> field <> "operations" && field <> "operands") (fields cls));
  check_lines c (lines c want) by_name;
  check_lines c (lines c want) (finish b);
  check_strings (List.map fst given) (List.filter (fun field -> List.mem_assoc field given) (fields cls));
  (* The parser gives the integers of these two the least width that holds them. *)
  if cls <> DIEnumerator && cls <> DIFixedPointType then check_bool (distinct = "") (by_name = want)

let () =
  examples |> List.iter @@ fun (cls, name, all) ->
  in_context ("classes: " ^ name ^ " is as the parser makes it, or needs a newer LLVM") @@ fun c ->
  let given, lacked = List.partition (fun field -> Version.since (first_with cls field)) all in
  lacked |> List.iter (fun field ->
      Version.needing (first_with cls field) @@ fun () ->
      ignore (node c cls (List.map (fun (name, text) -> (name, element c text)) (field :: given))));
  let is_whole = List.for_all (fun (field, _) -> field <> "sourceLanguageName") lacked && (given <> [] || lacked = []) in
  if is_whole then check_as_parsed c cls name (List.filter (Fun.negate is_misparsed) given)

let () = test "classes: the examples leave no field out" @@ fun () ->
  let is_tried cls field = List.exists (fun (other, _, given) -> other = cls && List.mem_assoc field given) examples in
  let untried (cls, _, _) = List.filter (fun field -> not (is_tried cls field)) (fields cls) in
  check_strings [ "operations"; "operands" ] (List.concat_map untried examples)

let positional c cls elements =
  let b = create c in
  List.iter (add b) elements;
  set_class b cls;
  finish b

let () = in_context "classes: trailing fields take the parser's defaults" @@ fun c ->
  List.iter (fun (text, cls, elements) -> check_bool true (parsed c text = positional c cls elements))
    [ ty "int", DIBasicType, [ Null; String "int" ]; global, DIGlobalVariable, [ String "g" ];
      member, DIDerivedType, [ I32 0x0d ]; {|!DIFile(filename: "", directory: "")|}, DIFile, [ String ""; String "" ] ]

let () = in_context "classes: the last field of two takes the rest" @@ fun c ->
  check_bool true
    (parsed c "!DIExpression(DW_OP_plus_uconst, 4294967295, DW_OP_constu, 18446744073709551615)"
     = positional c DIExpression [ String "DW_OP_plus_uconst"; I32 0xffff_ffff; I32 0x10; I64 (-1L) ]);
  check_lines c [ {|!0 = !GenericDINode(tag: DW_TAG_label, header: "h", operands: {null, i32 1})|} ]
    (positional c GenericDINode [ String "DW_TAG_label"; String "h"; Null; I32 1 ])

let () = in_context "classes: elements are added backwards, or by name among the others" @@ fun c ->
  let b = create c in
  set_class b DIFile;
  add_string b "/";
  add_string ~field:"source" b "text";
  add_string b "a.c";
  reverse b;
  check_lines c [ {|!0 = !DIFile(filename: "a.c", directory: "/", source: "text")|} ] (finish b)

let () = in_context "classes: like fields in two classes are two nodes" @@ fun c ->
  let count = [ "count", Metadata (parsed c global) ] in
  check_bool true (node c DISubrange count = node c DISubrange count);
  check_bool false (node c DISubrange count = node c DIGenericSubrange count);
  check_bool false (node c DISubrange count = node ~distinct:true c DISubrange count)

let () = in_context "classes: a wide enumerator" @@ fun c ->
  check_lines c [ {|!0 = !DIEnumerator(name: "e", value: 18446744073709551616)|} ]
    (node c DIEnumerator [ "name", String "e"; "value", Value (const_int_of_string (integer_type c 128) "18446744073709551616" 10) ])

let () = in_context "classes: a refusal names the field" @@ fun c ->
  let scope = ("scope", Metadata (parsed c scope)) in
  List.iter (fun (parts, cls, given) -> check_raises ("Llvm_mdbuilder.node:" :: parts) (fun () -> node c cls given))
    [ [ "line"; "integer" ], DILocation, [ scope; "line", String "3" ];
      [ "line"; "-1" ], DILocation, [ scope; "line", I32 (-1) ];
      [ "column"; "65535" ], DILocation, [ scope; "column", I32 65536 ];
      [ "scope"; "required" ], DILocation, [ "line", I32 1 ];
      [ "scope"; "DIFile" ], DILocation, [ "scope", Metadata (parsed c file) ];
      [ "scope"; "twice" ], DILocation, [ scope; scope ];
      [ "lines"; "inlinedAt" ], DILocation, [ scope; "lines", I32 1 ];
      [ "name"; "string" ], DINamespace, [ "name", I32 1 ];
      [ "exportSymbols" ], DINamespace, [ "exportSymbols", I32 2 ];
      [ "tag"; "DW_ATE_float" ], DIDerivedType, [ "tag", String "DW_ATE_float" ];
      [ "flags"; "DIFlagNone" ], DIBasicType, [ "flags", String "DIFlagPublic | DIFlagNone" ];
      [ "size"; "-8" ], DIBasicType, [ "size", I32 (-8) ];
      [ "emissionKind" ], DICompileUnit, [ "language", I32 1; "file", Metadata (parsed c file); "emissionKind", I32 4 ];
      [ "language" ], DICompileUnit, [ "file", Metadata (parsed c file) ];
      [ "checksumkind" ], DIFile, [ "filename", String "a"; "directory", String ""; "checksum", String "0" ];
      [ "sourceLanguageVersion"; Version.either 22 "sourceLanguageName" "LLVM 22" ], DICompileUnit,
      [ "language", I32 1; "file", Metadata (parsed c file); "sourceLanguageVersion", I32 1 ];
      [ "ptrAuthIsaPointer"; "ptrAuthKey" ], DIDerivedType, [ "tag", I32 0x0d; "ptrAuthIsaPointer", I1 true ];
      [ "spFlags"; "distinct" ], DISubprogram, [ "spFlags", String "DISPFlagDefinition" ];
      [ "line" ], Plain, [ "line", I32 1 ] ];
  refused "finish" "exportSymbols" (fun () -> positional c DINamespace [ Null; Null; Null; Null ])

let () = in_context "classes: a forward reference is finished as what its uses expect" @@ fun c ->
  let later = reserve c "later" in
  let location = node c DILocation [ "scope", Metadata later ] in
  refused "tuple" "local scope" (fun () -> tuple ~into:later c []);
  refused "node" "itself" (fun () -> node ~into:later c DILexicalBlock [ "scope", Metadata later ]);
  let scope = node ~into:later c DISubprogram [ "name", String "f" ] in
  check_bool true (Llvm_debuginfo.di_location_get_scope ~location = scope)

let () = in_context "classes: a field of a distinct node is updated" @@ fun c ->
  let sub = node ~distinct:true c DISubprogram [ "name", String "f" ] in
  update_field sub "retainedNodes" (Metadata (tuple c []));
  update sub 0 (String "g");
  check_lines c [ {|!0 = distinct !DISubprogram(name: "g", scope: null, spFlags: 0, retainedNodes: !1)|}; "!1 = !{}" ] sub;
  refused "update_field" "line" (fun () -> update_field sub "line" (I32 1));
  refused "update_field" "file" (fun () -> update_field sub "file" (Metadata sub));
  refused "update_field" "thrownTypes" (fun () -> update_field sub "thrownTypes" (Metadata (tuple c [])));
  let block = node ~distinct:true c DILexicalBlock [ "scope", Metadata sub ] in
  refused "update_field" "itself" (fun () -> update_field block "scope" (Metadata block));
  refused "update_field" "required" (fun () -> update_field block "scope" Null)

let () = in_context "classes: a refused node does not bind a forward reference" @@ fun c ->
  let later = reserve c "later" in
  refused "node" "line" (fun () -> node c DIMacroFile [ "file", Metadata later; "line", String "1" ]);
  check_lines c [ "!0 = !{}" ] (tuple ~into:later c [])

let () = in_context "classes: a null holds the place of a required field that is given by name" @@ fun c ->
  let b = create c in
  set_class b DIFile;
  List.iter (add b) [ Null; String "/" ];
  refused "finish" "filename" (fun () -> finish b);
  add_string ~field:"filename" b "a.c";
  check_bool true (finish b = parsed c file)

let () = in_context "classes: a wrong choice is told the right ones" @@ fun c ->
  refused "node" "CSK_MD5, CSK_SHA1, CSK_SHA256" @@ fun () ->
  node c DIFile [ "filename", String "a"; "directory", String "/"; "checksumkind", String "MD5"; "checksum", String "0" ]

let () = test "classes: the manual gives each one's fields in order" @@ fun () ->
  let manual = read_file "../../docs/metadata.md" in
  examples |> List.iter @@ fun (cls, name, _) ->
  check_contains (Printf.sprintf "| `%s` | %s |" name (String.concat ", " (fields cls)))
    (String.concat "" (String.split_on_char '*' manual))
