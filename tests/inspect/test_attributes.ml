open Llvm
open Llvm_inspect
open Harness
open Scene

let text = {|
  @g = global i8 0 "bss-section"="zeros"
  define range(i8 -1, 5) i8 @f(ptr byval(i16) align 4 initializes((0, 2), (4, 8)) %p, i8 %n) nounwind "key"="value" personality ptr @f {
    %call = call noundef i8 @f(ptr nonnull %p, i8 1) cold
    %invoke = invoke i8 @f(ptr %p, i8 signext 1) noinline to label %next unwind label %next
  next:
    %sum = add i8 %n, 1
    ret i8 0
  } |}

let () = with_ir ~text "attributes: as data and as text" @@ fun m f ->
  let c = module_context m in
  let byte = const_int (i8_type c) and call = instruction "call" f and invoke = instruction "invoke" f in
  List.iter (fun (v, at, texts, data) ->
      check_strings texts (Attribute.texts ?at v);
      check_bool true (Attribute.all ?at v = data);
      List.iter (fun a -> check_bool true (Attribute.find ?at v (Attribute.name a) = Some a)) data;
      List.iter (fun a -> Attribute.remove ?at v (Attribute.name a)) data;
      check_strings [] (Attribute.texts ?at v);
      List.iter (Attribute.set ?at v) data;
      check_strings texts (Attribute.texts ?at v))
    [ f, None, [ "nounwind"; {|"key"="value"|} ], [ Flag "nounwind"; String ("key", "value") ];
      f, Some Return, [ "range(i8 -1, 5)" ], [ Range { lower = byte (-1); upper = byte 5 } ];
      param f 0, None, [ "byval(i16)"; "align 4"; "initializes((0, 2), (4, 8))" ],
      [ Type ("byval", i16_type c); Int ("align", 4L); Initializes [ 0L, 2L; 4L, 8L ] ];
      param f 1, None, [], [];
      call, None, [ "cold" ], [ Flag "cold" ];
      call, Some (Param 0), [ "nonnull" ], [ Flag "nonnull" ];
      invoke, Some (Param 1), [ "signext" ], [ Flag "signext" ];
      Fixture.find_global "g" m, None, [ {|"bss-section"="zeros"|} ], [ String ("bss-section", "zeros") ] ]

let () = with_ir ~text "attributes: added by name" @@ fun m f ->
  let g = Fixture.find_global "g" m in
  List.iter (Attribute.add f) [ "noinline"; "uwtable" ];
  Attribute.add (param f 1) "zeroext";
  Attribute.set g (String ("bss-section", "other"));
  check_strings [ "noinline"; "nounwind"; "uwtable"; {|"key"="value"|} ] (Attribute.texts f);
  check_strings [ "zeroext" ] (Attribute.texts ~at:(Param 1) f);
  check_strings [ {|"bss-section"="other"|} ] (Attribute.texts g)

let () = with_ir ~text "attributes: a refusal says what to do" @@ fun _ f ->
  List.iter (fun (typed, meant) -> refused "Attribute.add" (Printf.sprintf "did you mean %S?" meant) (fun () -> Attribute.add f typed))
    [ "nounwnid", "nounwind"; "always_inline", "alwaysinline"; "NoReturn", "noreturn" ];
  refused "Attribute.set" {|"byval"|} (fun () -> Attribute.set f (Type ("byvalue", type_of f)));
  refused "Attribute.add" "needs a value" (fun () -> Attribute.add (param f 0) "dereferenceable");
  refused "Attribute.add" "out of range" (fun () -> Attribute.add ~at:(Param 2) f "noundef");
  refused "Attribute.set" "in order" (fun () -> Attribute.set (param f 0) (Initializes [ 4L, 8L; 0L, 2L ]));
  refused "Attribute.all" "a call" (fun () -> Attribute.all (instruction "sum" f));
  refused "Attribute.all" "~at" (fun () -> Attribute.all ~at:Return (param f 0))

let with_struct = "%pair = type { i8, i8 }\n@p = external global %pair" ^ text

let () = with_ir ~text:with_struct "attributes: from text" @@ fun m f ->
  let c = module_context m in
  let written text = string_of_llattribute (Attribute.of_text c text) in
  List.iter (fun text -> check_string text (written text))
    [ "nounwind"; "memory(argmem: read)"; "memory(read, inaccessiblemem: readwrite)"; "align 8"; "alignstack(16)";
      Version.either 21 "captures(address, ret: address, provenance)" "nocapture";
      "range(i8 -1, 5)"; "initializes((0, 4), (8, 12))"; "uwtable";
      "uwtable(sync)"; "nofpclass(nan inf)"; "allocsize(0,1)"; {|allockind("alloc,zeroed")|}; "vscale_range(1,4)";
      "dereferenceable(8)"; "sret({ i8, [2 x ptr] })"; "byval(%pair)"; {|"key"="a\22b"|}; {|"bare"|} ];
  check_strings [ "alignstack(16)"; "memory(none)" ] (List.map written [ "alignstack=16"; " memory( none )\r\n" ]);
  check_bool true (Some (type_attr_value (Attribute.of_text c "byval(%pair)")) = type_by_name m "pair");
  Attribute.add f "memory(argmem: read)";
  check_contains "memory(argmem: read)" (String.concat " " (Attribute.texts f));
  List.iter (fun (text, part) -> refused "Attribute.of_text" part (fun () -> Attribute.of_text c text))
    [ "argmemonly", "memory(argmem: readwrite)"; "memory", "write memory(...)";
      "", "expected a keyword"; "memroy(read)", {|did you mean "memory"|}; "memory(argmem)", "expected ':'";
      "cold hot", "nothing after"; "align 3", "power of two"; "byval(%absent)", "no struct %absent";
      "cold) declare void @g(", "nothing after"; {|"open|}, "is not an attribute" ];
  check_bool true (type_by_name m "absent" = None)
