open Llvm
open Llvm_debuginfo
open Harness
open Scene

let big = (1 lsl 40) + 8

let () = scene "types: basic" @@ fun s ->
  check_node s {|!DIBasicType(name: "u", size: 16, encoding: DW_ATE_unsigned, flags: DIFlagBigEndian)|}
    (dibuild_create_basic_type s.dib ~name:"u" ~size_in_bits:16 ~encoding:7 (flag BigEndian));
  check_node s {|!DIBasicType(tag: DW_TAG_unspecified_type, name: "t")|} (dibuild_create_unspecified_type s.dib ~name:"t");
  check_string "decltype(nullptr)" (di_type_get_name (dibuild_create_null_ptr_type s.dib))

let () = scene "types: pointers and references" @@ fun s ->
  check_node s {|!DIDerivedType(tag: DW_TAG_pointer_type, name: "p", baseType: int, size: 64, align: 32, dwarfAddressSpace: 3)|}
    (dibuild_create_pointer_type s.dib ~pointee_ty:s.int ~size_in_bits:64 ~align_in_bits:32 ~address_space:3 ~name:"p");
  check_contains "baseType: null" (text s (pointer s null));
  check_node s "!DIDerivedType(tag: DW_TAG_reference_type, baseType: int)" (dibuild_create_reference_type s.dib ~tag:0x10 s.int);
  refused "dibuild_create_reference_type" "null" (fun () -> dibuild_create_reference_type s.dib ~tag:0x10 null);
  refused "dibuild_create_pointer_type" "DIFile" (fun () -> pointer s s.file)

let () = scene "types: a pointer to a member keeps size and alignment apart" @@ fun s ->
  let class_type = structure s "s" [||] in
  check_node ~named:[ "s", class_type ] s
    "!DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: int, size: 128, align: 64, \
     flags: DIFlagSingleInheritance, extraData: s)"
    (dibuild_create_member_pointer_type s.dib ~pointee_type:s.int ~class_type ~size_in_bits:128 ~align_in_bits:64
       (flag SingleInheritance))

let () = scene "types: qualifiers and typedefs" @@ fun s ->
  check_node s "!DIDerivedType(tag: DW_TAG_const_type, baseType: null)" (dibuild_create_qualified_type s.dib ~tag:0x26 null);
  refused "dibuild_create_qualified_type" "65536" (fun () -> dibuild_create_qualified_type s.dib ~tag:0x10000 s.int);
  check_node s {|!DIDerivedType(tag: DW_TAG_typedef, name: "t", scope: sub, file: file, line: 3, baseType: int, align: 8)|}
    (dibuild_create_typedef s.dib ~ty:s.int ~name:"t" ~file:s.file ~line_no:3 ~scope:s.sub ~align_in_bits:8)

let () = scene "types: flagged copies" @@ fun s ->
  let this = pointer s s.int in
  check_contains "flags: DIFlagArtificial," (text s (dibuild_create_artificial_type s.dib ~ty:this));
  check_contains "flags: DIFlagObjectPointer," (text s (dibuild_create_object_pointer_type s.dib this ~implicit:false));
  check_contains "DIFlagArtificial | DIFlagObjectPointer" (text s (dibuild_create_object_pointer_type s.dib this ~implicit:true));
  refused "dibuild_create_artificial_type" "null" (fun () -> dibuild_create_artificial_type s.dib ~ty:null)

let () = scene "types: functions and tuples" @@ fun s ->
  let types = dibuild_get_or_create_type_array s.dib ~data:[| null; s.int |] in
  check_node s "!{null, int}" types;
  check_node ~named:[ "types", types ] s "!DISubroutineType(flags: DIFlagLValueReference, types: types)"
    (dibuild_create_subroutine_type s.dib ~file:null ~param_types:[| null; s.int |] (flag LValueReference));
  check_node s "!{file, null}" (dibuild_get_or_create_array s.dib ~data:[| s.file; null |]);
  check_node s "!{}" (dibuild_get_or_create_array s.dib ~data:[||]);
  check_node s "!{file}" (dibuild_get_or_create_type_array s.dib ~data:[| s.file |]);
  refused "dibuild_get_or_create_array" "local" (fun () -> dibuild_get_or_create_array s.dib ~data:[| value_as_metadata s.x |])

let () = scene "types: enumerations" @@ fun s ->
  let case = dibuild_create_enumerator s.dib ~name:"e" ~value:(-big) ~is_unsigned:false in
  check_node s {|!DIEnumerator(name: "e", value: -1099511627784)|} case;
  check_contains "isUnsigned: true" (text s (dibuild_create_enumerator s.dib ~name:"e" ~value:1 ~is_unsigned:true));
  let enumeration elements = dibuild_create_enumeration_type s.dib ~scope:s.file ~name:"E" ~file:s.file ~line_number:3
      ~size_in_bits:64 ~align_in_bits:32 ~elements ~class_ty:s.int in
  check_node ~named:[ "cases", dibuild_get_or_create_array s.dib ~data:[| case |] ] s
    "!DICompositeType(tag: DW_TAG_enumeration_type, name: \"E\", scope: file, file: file, line: 3, baseType: int, \
     size: 64, align: 32, elements: cases)" (enumeration [| case |]);
  refused "dibuild_create_enumeration_type" "null" (fun () -> enumeration [| null |]);
  check_module s [ "enums: " ]

let () = scene "types: arrays and vectors" @@ fun s ->
  check_node s "!DICompositeType(tag: DW_TAG_array_type, baseType: int, size: 1099511627784, align: 8, elements: _)"
    (dibuild_create_array_type s.dib ~size:big ~align_in_bits:8 ~ty:s.int ~subscripts:[||]);
  check_node s "!DICompositeType(tag: DW_TAG_array_type, baseType: int, size: 128, align: 64, flags: DIFlagVector, elements: _)"
    (dibuild_create_vector_type s.dib ~size:128 ~align_in_bits:64 ~ty:s.int ~subscripts:[||]);
  refused "dibuild_create_array_type" "-8" (fun () ->
      dibuild_create_array_type s.dib ~size:(-8) ~align_in_bits:8 ~ty:s.int ~subscripts:[||])

let () = scene "types: structures" @@ fun s ->
  let base = structure s "base" [||] in
  check_bool false (contains (text s base) "runtimeLang");
  check_node ~named:[ "base", base ] s
    "!DICompositeType(tag: DW_TAG_structure_type, name: \"s\", scope: sub, file: file, line: 3, baseType: base, \
     size: 1099511627784, align: 32, flags: DIFlagPublic, elements: _, runtimeLang: DW_LANG_ObjC, vtableHolder: int, \
     identifier: \"id\")"
    (dibuild_create_struct_type s.dib ~scope:s.sub ~name:"s" ~file:s.file ~line_number:3 ~size_in_bits:big
       ~align_in_bits:32 (flag Public) ~derived_from:base ~elements:[| s.int |] ObjC ~vtable_holder:s.int ~unique_id:"id");
  check_contains "DW_LANG_Mips_Assembler" (text s (structure ~language:LLVMMips_Assembler s "s" [||]));
  refused "dibuild_create_struct_type" "DILocation" (fun () -> structure s "s" [| s.location |])

let () = scene "types: unions and classes" @@ fun s ->
  check_node s
    "!DICompositeType(tag: DW_TAG_union_type, name: \"u\", scope: file, file: file, line: 3, size: 64, align: 32, \
     flags: DIFlagPrivate, elements: _, runtimeLang: DW_LANG_C99, identifier: \"id\")"
    (dibuild_create_union_type s.dib ~scope:s.file ~name:"u" ~file:s.file ~line_number:3 ~size_in_bits:64
       ~align_in_bits:32 (flag Private) ~elements:[| s.int |] ~run_time_language:12 ~unique_id:"id");
  check_node s
    ("!DICompositeType(tag: DW_TAG_" ^ Version.either 20 "class" "structure" ^ "_type, \
                                                                                name: \"k\", scope: file, file: file, line: 3, size: 64, align: 32, \
                                                                                offset: 8, flags: DIFlagNonTrivial, elements: _, vtableHolder: int, templateParams: _, identifier: \"id\")")
    (dibuild_create_class_type s.dib ~scope:s.file ~name:"k" ~file:s.file ~line_number:3 ~size_in_bits:64
       ~align_in_bits:32 ~offset_in_bits:8 (flag NonTrivial) ~derived_from:null ~elements:[||] ~vtable_holder:s.int
       ~template_params_node:(dibuild_get_or_create_array s.dib ~data:[||]) ~unique_identifier:"id")

let () = scene "types: a member reads back" @@ fun s ->
  let ty = dibuild_create_member_type s.dib ~scope:s.file ~name:"m" ~file:s.file ~line_number:3 ~size_in_bits:big
      ~align_in_bits:16 ~offset_in_bits:(2 * big) (flag Protected) ~ty:s.int in
  check_string "m" (di_type_get_name ty);
  check_int big (di_type_get_size_in_bits ty);
  check_int (2 * big) (di_type_get_offset_in_bits ty);
  check_int 16 (di_type_get_align_in_bits ty);
  check_int 3 (di_type_get_line ty);
  check_bool true (di_type_get_flags ty = flag Protected);
  check_string "" (di_type_get_name s.signature);
  refused "di_type_get_name" "null" (fun () -> di_type_get_name null)

let () = scene "types: bit fields, static members and bases" @@ fun s ->
  check_node s
    "!DIDerivedType(tag: DW_TAG_member, name: \"b\", scope: file, file: file, line: 3, baseType: int, size: 5, \
     offset: 1099511627786, flags: DIFlagBitField, extraData: i64 1099511627784)"
    (dibuild_create_bit_field_member_type s.dib ~scope:s.file ~name:"b" ~file:s.file ~line_num:3 ~size_in_bits:5
       ~offset_in_bits:(big + 2) ~storage_offset_in_bits:big zero ~ty:s.int);
  let static const_val = dibuild_create_static_member_type s.dib ~scope:s.file ~name:"k" ~file:s.file ~line_number:3
      ~ty:s.int zero ~const_val ~align_in_bits:8 in
  check_contains "baseType: int, align: 8, flags: DIFlagStaticMember, extraData: i32 4)" (text s (static (const_int (i32_type s.c) 4)));
  check_contains "flags: DIFlagStaticMember)" (text s (static (mdnull s.c)));
  refused "dibuild_create_static_member_type" "constant" (fun () -> static s.x);
  check_node s "!DIDerivedType(tag: DW_TAG_inheritance, scope: _, baseType: int, offset: 1099511627784, flags: DIFlagVirtual, extraData: i32 4)"
    (dibuild_create_inheritance s.dib ~ty:(structure s "s" [||]) ~base_ty:s.int ~base_offset:big ~vb_ptr_offset:4 (flag Virtual))

let () = scene "types: declarations" @@ fun s ->
  check_node s
    "!DICompositeType(tag: DW_TAG_class_type, name: \"k\", scope: file, file: file, line: 3, size: 64, align: 32, \
     flags: DIFlagFwdDecl, runtimeLang: DW_LANG_C99, identifier: \"id\")"
    (dibuild_create_forward_decl s.dib ~tag:2 ~name:"k" ~scope:s.file ~file:s.file ~line:3 ~runtime_lang:12
       ~size_in_bits:64 ~align_in_bits:32 ~unique_identifier:"id");
  check_node s
    "<temporary!> !DICompositeType(tag: DW_TAG_structure_type, name: \"later\", scope: file, file: file, line: 7, \
     size: 64, align: 32, flags: DIFlagFwdDecl)" (replaceable s "later")
