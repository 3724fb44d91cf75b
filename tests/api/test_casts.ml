open Llvm
open Harness
open Fixture

let types =
  [ "i1"; "i16"; "i32"; "i64"; "half"; "bfloat"; "float"; "double"; "ptr"; "ptr addrspace(1)"; "<2 x i16>";
    "<2 x i32>"; "<4 x i16>"; "<2 x float>"; "<2 x double>"; "<1 x ptr>"; "<2 x ptr>"; "<2 x ptr addrspace(1)>";
    "<vscale x 2 x i32>"; "<vscale x 4 x i16>"; "{ i32 }"; "[1 x i32]" ]

(* A builder, and a function from a type's text to a parameter of that type. *)
let one_of_each () =
  let m = parse (Printf.sprintf "define void @f(%s) { ret void }" (String.concat ", " types)) in
  let f = find_function "f" m in
  let values = List.combine types (Array.to_list (params f)) in
  (builder_at (module_context m) (instr_begin (entry_block f)), fun ty -> List.assoc ty values)

let opcode_text i = List.nth (String.split_on_char ' ' (String.trim (string_of_llvalue i))) 2

let parser_accepts context op source target =
  match parse ~context (Printf.sprintf "define void @f(%s %%x) { %s %s %%x to %s ret void }" source op source target) with
  | m -> dispose_module m; true
  | exception Llvm_irreader.Error _ -> false

let plain_casts =
  [ ("trunc", build_trunc); ("zext", build_zext); ("sext", build_sext); ("fptoui", build_fptoui);
    ("fptosi", build_fptosi); ("uitofp", build_uitofp); ("sitofp", build_sitofp); ("fptrunc", build_fptrunc);
    ("fpext", build_fpext); ("ptrtoint", build_ptrtoint); ("inttoptr", build_inttoptr); ("bitcast", build_bitcast);
    ("addrspacecast", build_addrspacecast) ]

let () = test "casts: each is refused exactly where LLVM's parser refuses it" @@ fun () ->
  let b, value = one_of_each () and context = create_context () in
  plain_casts |> List.iter @@ fun (op, build) ->
  types |> List.iter @@ fun source ->
  types |> List.iter @@ fun target ->
  let cast () = build (value source) (type_of (value target)) "r" b in
  if source = target && op <> "uitofp" then check "a cast to the same type is its operand" (cast () == value source)
  else if parser_accepts context op source target then begin
    let i = cast () in
    check_string op (opcode_text i);
    check_type target (type_of i)
  end
  else check_misuse ("Llvm.build_" ^ op) target cast

let () = test "casts: those that choose their opcode" @@ fun () ->
  let b, value = one_of_each () in
  let chooses name build accepted (source, target) =
    let cast source target = build (value source) (type_of (value target)) "r" b in
    List.iter (fun (source, target, op) -> check_string op (opcode_text (cast source target))) accepted;
    check_misuse ("Llvm.build_" ^ name) target (fun () -> cast source target)
  in
  let alike = ("i32", "float", "bitcast") and narrow = ("i64", "i1", "trunc") in
  chooses "zext_or_bitcast" build_zext_or_bitcast [ alike; ("i1", "i32", "zext") ] ("i64", "i32");
  chooses "sext_or_bitcast" build_sext_or_bitcast [ alike; ("i1", "i32", "sext") ] ("i32", "double");
  chooses "trunc_or_bitcast" build_trunc_or_bitcast [ alike; narrow ] ("i32", "i64");
  chooses "intcast" build_intcast [ narrow; ("<2 x i16>", "<2 x i32>", "sext") ] ("i32", "float");
  chooses "unsigned_intcast" build_unsigned_intcast [ narrow; ("i1", "i32", "zext") ] ("ptr", "i64");
  chooses "fpcast" build_fpcast [ ("double", "half", "fptrunc"); ("half", "float", "fpext") ] ("half", "bfloat");
  chooses "pointercast" build_pointercast
    [ ("ptr", "i16", "ptrtoint"); ("ptr", "ptr addrspace(1)", "addrspacecast") ]
    ("ptr", "double");
  check_misuse "Llvm.build_pointercast" "expected pointers" (fun () ->
      build_pointercast (value "i64") (type_of (value "ptr")) "" b);
  chooses "cast" (build_cast Opcode.SIToFP) [ ("i32", "double", "sitofp") ] ("double", "i32");
  check_misuse "Llvm.build_cast" "cast" (fun () -> build_cast Opcode.Add (value "i32") (type_of (value "i32")) "" b)

let () = test "casts: cast_opcode names a cast that can be built, or raises" @@ fun () ->
  let b, value = one_of_each () in
  let opcode ?(signed = false) source target = cast_opcode (value source) signed (type_of (value target)) signed in
  check "signs choose the cast"
    Opcode.([ opcode "i16" "i32"; opcode ~signed:true "i16" "i32"; opcode "float" "i1"; opcode ~signed:true "i1" "half" ]
            = [ ZExt; SExt; FPToUI; SIToFP ]);
  check "vectors of unlike length are reread" (opcode "<2 x i32>" "<4 x i16>" = Opcode.BitCast);
  check_misuse "Llvm.cast_opcode" "double" (fun () -> opcode "ptr" "double");
  types |> List.iter @@ fun source ->
  types |> List.iter @@ fun target ->
  match opcode source target with
  | op -> check_type target (type_of (build_cast op (value source) (type_of (value target)) "" b))
  | exception Misuse _ -> check "no scalar integer cast is missing" (source.[0] <> 'i' || target.[0] <> 'i')

let () = test "casts: an ill-typed cast of a constant vector is judged lane by lane" @@ fun () ->
  let c = create_context () in
  let address n = const_inttoptr (const_int (i64_type c) n) (pointer_type c) in
  let addresses = const_vector (Array.map address [| 1; 2 |]) in
  check_misuse "Llvm.build_sitofp" "cannot sitofp" (fun () ->
      build_sitofp addresses (vector_type (i32_type c) 2) "" (builder c))

let () = test "casts: a constant vector whose lanes have no bits is not folded, whatever the switch" @@ fun () ->
  let c = create_context () in
  set_type_checks false c;
  let i0 = integer_type c 0 in
  check_misuse "Llvm.const_uitofp" "cannot fold" (fun () ->
      const_uitofp (const_vector [| const_null i0; undef i0 |]) (vector_type (double_type c) 2))
