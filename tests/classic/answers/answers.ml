(* Prints what the bindings answer about types and values. LLVM 14's own and
   [llvm.classic] must both print answers.expected. *)

open Llvm

let c = create_context ()

(* Only the answers are compared, and we warn of some. *)
let () = set_diagnostic_handler c (Some ignore)
let m = create_module c "answers"
let void, i8, i32, i64, double = (void_type c, i8_type c, i32_type c, i64_type c, double_type c)
let bytes = pointer_type i8
let ints = pointer_type i32
let node = named_struct_type c "a node"
let nodes = pointer_type node
let visitor = function_type bytes [| nodes; ints |]
let int = const_int i32
let say = Printf.printf "%s: %s\n"
let types what all = say what (String.concat " | " (List.map string_of_lltype all))
let typed what values = types what (List.map type_of values)
let shown what values = say what (String.concat " | " (List.map string_of_llvalue values))
let truths what all = say what (String.concat " " (List.map string_of_bool all))

let () =
  types "opaque" [ node; nodes ];
  struct_set_body node [| i32; ints; pointer_type visitor; array_type bytes 2 |] false;
  struct_set_body node [| i32; nodes; pointer_type visitor; array_type bytes 2 |] false;
  types "recursive" [ node; element_type (struct_element_types node).(1); Option.get (type_by_name m "a node") ];
  types "derived"
    [ pointer_type void; qualified_pointer_type (var_arg_function_type void [||]) 3; struct_type c [||];
      packed_struct_type c [| vector_type ints 2; bytes |]; var_arg_function_type ints [| bytes |] ];
  types "inside"
    ([ return_type visitor; element_type (array_type ints 4); element_type (vector_type bytes 4) ]
     @ List.concat_map Array.to_list [ param_types visitor; subtypes visitor; subtypes nodes; subtypes i32 ]);
  types "inside a pointer"
    ([ return_type (pointer_type visitor); element_type visitor ]
     @ List.concat_map Array.to_list [ param_types (pointer_type visitor); struct_element_types ints ]);
  truths "equal types"
    [ pointer_type i8 = bytes; pointer_type i8 == bytes; bytes = ints; compare nodes (pointer_type node) = 0;
      struct_type c [| bytes |] = struct_type c [| ints |]; function_type bytes [| nodes; ints |] == visitor;
      Hashtbl.hash (pointer_type node) = Hashtbl.hash nodes; classify_type nodes = TypeKind.Pointer ]

let f = define_function "visit" visitor m
let entry = entry_block f
let b = builder_at_end c entry
let this, counter = (param f 0, param f 1)
let () = set_value_name "this" this
let global = define_global "global" (const_null node) m

let () =
  typed "symbols"
    [ f; this; counter; global; Option.get (lookup_function "visit" m); Option.get (lookup_global "global" m);
      declare_global ints "outside" m; declare_qualified_global bytes "far" 1 m;
      define_qualified_global "near" (const_null ints) 2 m; add_alias m (pointer_type visitor) f "alias" ];
  let again = declare_function "visit" (function_type bytes [| bytes; bytes |]) m in
  typed "declared again" [ again; declare_global i8 "global" m; Option.get (lookup_function "visit" m) ];
  truths "same symbol"
    [ declare_function "visit" visitor m == f; again = f; const_bitcast again (type_of f) == f; param_parent this == f;
      block_parent entry == f; (params f).(1) == counter; classify_value again = ValueKind.ConstantExpr;
      constexpr_opcode again = Opcode.BitCast; operand again 0 == f; num_operands again = 1 ];
  set_value_name "renamed" again;
  say "names" (value_name again ^ "," ^ value_name f)

let () =
  let nothing = const_null bytes and first = const_gep global [| int 0; int 0 |] in
  shown "nulls" [ nothing; const_pointer_null nodes; undef ints; poison bytes; const_null (array_type ints 2); this ];
  truths "null identity" [ nothing == const_null bytes; nothing = const_null ints; is_null nothing; int 7 == int 7 ];
  let table = const_struct c [| f; const_bitcast f bytes; const_null ints; first |] in
  typed "constants"
    [ table; first; const_in_bounds_gep global [| int 0; int 3; int 1 |]; const_packed_struct c [| first |];
      const_array bytes [| nothing; const_pointercast global bytes |]; const_vector [| first; first |];
      const_inttoptr (const_int i64 8) ints; const_ptrtoint f i64; size_of node; block_address f (append_block c "" f);
      const_select (const_int (i1_type c) 1) first (const_null ints); const_icmp Icmp.Eq nothing nothing;
      const_inline_asm (function_type void [| bytes |]) "" "r" true false ];
  typed "members"
    (List.init 4 (operand table)
     @ [ const_extractvalue table [| 1 |]; const_insertvalue table first [| 2 |];
         const_extractelement (const_vector [| first; first |]) (int 1);
         const_insertelement (undef (vector_type ints 2)) first (int 1);
         const_shufflevector (const_vector [| first |]) (const_vector [| first |]) (const_null (vector_type i32 3)) ]);
  let holder = define_global "holder" first m in
  set_initializer (const_null ints) holder;
  typed "initializer" [ Option.get (global_initializer holder); operand holder 0 ];
  let record = const_named_struct node [| int 1; global; f; const_null (array_type bytes 2) |] in
  typed "named" [ record; operand record 2 ];
  shown "folded"
    [ const_element (const_string c "ab") 1; const_intcast (int (-1)) i64 ~is_signed:false; const_trunc (int 257) i8;
      const_sext (int (-2)) i64; const_zext (int 2) i64; const_sitofp (int (-3)) double; const_uitofp (int 3) double;
      const_fptosi (const_float double (-4.5)) i32; const_fptoui (const_float double 4.5) i32;
      const_fpext (const_fptrunc (const_float double 0.5) (float_type c)) double;
      const_fpcast (const_float double 2.) (float_type c); const_zext_or_bitcast (int 5) i64;
      const_sext_or_bitcast (int (-5)) i64; const_trunc_or_bitcast (int 5) i8; const_mul (int 6) (int 7) ];
  List.iter (fun ty -> ignore (const_int ty 0, const_pointer_null ty, undef ty)) [ void; double; bytes; node ];
  shown "unchecked"
    [ const_array bytes [| int 1 |]; const_array bytes [| int 0 |]; const_named_struct node [||];
      build_bitcast (int 0) bytes "" b; build_sitofp (const_float double 1.) double "" b; build_zext (undef i8) bytes "" b;
      build_zext (const_int i64 7) i32 "" b; const_trunc (const_int i8 7) i32; const_array i32 [| undef double |] ];
  let letter = const_int i8 97 and yes = const_int (i1_type c) 1 in
  shown "mixed widths"
    [ build_add letter (int 1) "" b; const_sub (int 200) letter; build_mul (int 3) (const_int i64 4) "" b;
      build_and (int 3) letter "" b; build_shl (const_int i64 1) (int 40) "" b; build_sdiv (const_int i64 9) (int 2) "" b;
      build_icmp Icmp.Ne yes (int 0) "" b; build_icmp Icmp.Slt (int 96) letter "" b; const_icmp Icmp.Eq letter (int 97) ];
  say "widths" (String.concat " " (List.map (fun ty -> string_of_int (integer_bitwidth ty)) [ i8; double; bytes; void ]));
  typed "unchecked types" [ const_array (type_of f) [| f; nothing |]; const_intcast counter ints ~is_signed:true ]

(* Each operator on constants of two widths. *)
let () =
  let firsts = [ int 10; int (-300); const_int i8 (-100) ] in
  let i16 = const_int (i16_type c) and compare (name, predicate) = (name, build_icmp predicate) in
  let seconds = [ const_int i8 (-5); const_int i8 3; const_int (i1_type c) 1; const_int i64 1; i16 7 ] in
  let on seconds (name, build) =
    shown name (List.concat_map (fun x -> List.map (fun y -> build x y "" b) seconds) firsts)
  in
  List.iter (on (seconds @ [ i16 0; i16 (-1); i16 412 ]))
    ([ ("add", build_add); ("sub", build_nsw_sub); ("mul", build_mul); ("and", build_and) ]
     @ List.map compare Icmp.[ ("eq", Eq); ("ult", Ult); ("uge", Uge); ("slt", Slt); ("sge", Sge) ]);
  List.iter (on seconds)
    [ ("or", build_or); ("xor", build_xor); ("udiv", build_udiv); ("urem", build_urem); ("srem", build_srem) ];
  on [ const_int i8 (-5); i16 (-7); i16 7 ] ("sdiv", build_sdiv);
  List.iter (on [ const_int i8 3; i16 0; i16 7 ]) [ ("shl", build_shl); ("lshr", build_lshr); ("ashr", build_ashr) ]

let () =
  let nothing = const_pointer_null void in
  shown "null comparisons"
    [ build_icmp Icmp.Eq nothing nothing "" b; build_icmp Icmp.Ne nothing nothing "" b;
      const_icmp Icmp.Eq nothing nothing;
      build_icmp Icmp.Eq global nothing "" b; build_icmp Icmp.Ne (const_null ints) global "" b ];
  truths "undefined"
    [ classify_value (poison i32) = ValueKind.UndefValue; is_poison (poison i32); is_undef (poison i32);
      is_null nothing; is_undef nothing; is_undef (undef void) ];
  types "inside any type"
    ([ return_type node; return_type (array_type ints 1) ]
     @ List.concat_map Array.to_list
       [ struct_element_types i32; struct_element_types (array_type bytes 3); param_types node ]);
  let variadic = var_arg_function_type void [||] in
  truths "variadic" [ is_var_arg variadic; is_var_arg (pointer_type variadic) ];
  truths "no width"
    (List.map (fun ty -> integer_bitwidth ty = 0) [ fp128_type c; array_type i8 2; vector_type i8 2; i8 ])

(* Sizes are constant expressions, which differ in their text, so LLVM works them out. *)
let () =
  let m = create_module c "sizes" and size = size_of (array_type i32 5) in
  let computed size =
    let f = define_function "" (function_type (type_of size) [||]) m in
    let ret = build_ret size (builder_at_end c (entry_block f)) and passes = PassManager.create_function m in
    Llvm_scalar_opts.add_instruction_combination passes;
    ignore (PassManager.initialize passes);
    ignore (PassManager.run_function f passes);
    operand ret 0
  in
  shown "sizes"
    (List.map computed
       [ build_bitcast size i32 "" b; const_bitcast size i32; build_mul size (const_int i64 3) "" b;
         const_mul (int (-2)) (const_mul (const_trunc size i32) (int 3)) ])

let () =
  let slot = build_alloca nodes "slot" b in
  let cast = build_bitcast this bytes "cast" b in
  let store = build_store (const_null nodes) slot b in
  let next = build_load (build_struct_gep this 1 "" b) "next" b in
  let callback = build_load (build_struct_gep next 2 "" b) "callback" b in
  let call = build_call callback [| build_pointercast cast nodes "" b; const_null ints |] "call" b in
  let heap = build_malloc node "heap" b in
  ignore (build_free heap b);
  typed "memory"
    [ slot; cast; next; callback; call; heap; build_array_alloca ints (int 2) "" b; build_array_malloc bytes (int 2) "" b;
      Option.get (lookup_function "malloc" m); Option.get (lookup_function "free" m);
      build_global_string "hi" "" b; build_global_stringptr "hi" "" b; build_ptrdiff this next "" b;
      build_atomicrmw AtomicRMWBinOp.Add counter (int 1) AtomicOrdering.Monotonic false "" b; build_va_arg cast ints "" b ];
  let pair = build_struct_gep this 3 "" b in
  typed "addresses"
    [ pair; build_gep this [| build_load counter "" b |] "" b; build_in_bounds_gep pair [| int 0; int 1 |] "" b;
      build_struct_gep pair 1 "" b; build_gep this [| const_null (vector_type i32 2) |] "" b; build_struct_gep global 0 "" b ];
  typed "operands" [ operand store 0; operand store 1; operand call 0; operand call 1; operand call 2; instr_clone next ];
  truths "casts"
    [ cast = this; classify_value cast = ValueKind.Instruction Opcode.BitCast; instr_opcode cast = Opcode.BitCast;
      operand cast 0 == this; build_bitcast this nodes "" b == this; operand store 1 == slot; instr_begin entry = Before slot ];
  let seen = Hashtbl.create 8 in
  List.iter (fun (v, name) -> Hashtbl.replace seen v name) [ (this, "this"); (cast, "cast"); (next, "next") ];
  say "keys" (String.concat " " (List.map (Hashtbl.find seen) [ param f 0; cast; operand (operand callback 0) 0 ]));
  let same = build_icmp Icmp.Eq next (const_null nodes) "" b in
  let record = build_insertvalue (undef (struct_type c [| bytes; nodes |])) next 1 "" b in
  let lanes = build_insertelement (undef (vector_type nodes 2)) next (int 0) "" b in
  typed "values"
    [ same; operand same 1; build_select same next this "" b; build_freeze cast "" b; record; build_extractvalue record 0 "" b;
      lanes; build_extractelement lanes (int 0) "" b; build_shufflevector lanes lanes (const_null (vector_type i32 4)) "" b;
      build_inttoptr (build_ptrtoint next i64 "" b) ints "" b; build_zext_or_bitcast next bytes "" b;
      build_sext_or_bitcast next ints "" b; build_trunc_or_bitcast next bytes "" b ];
  let n = build_load counter "" b in
  let x = build_sitofp n double "" b in
  let single = build_fptrunc x (float_type c) "" b in
  typed "numbers"
    [ build_trunc n i8 "" b; build_sext n i64 "" b; build_intcast n i8 "" b; build_uitofp n double "" b; build_fptoui x i8 "" b;
      build_fptosi x i64 "" b; single; build_fpext single double "" b; build_fpcast single double "" b ];
  let use = build_store cast (build_alloca bytes "" b) b in
  replace_all_uses_with cast call;
  truths "replaced cast" [ operand use 0 == call; operand (operand next 0) 0 == this ];
  set_operand use 0 (const_null bytes);
  typed "set operand" [ operand use 0 ];
  delete_instruction (build_bitcast next ints "" b);
  say "survivor" (value_name next);
  let join = append_block c "join" f and pad = append_block c "pad" f in
  typed "invoke" [ build_invoke f [| this; counter |] join pad "" b ];
  position_at_end pad b;
  typed "landing pad" [ build_landingpad (struct_type c [| bytes; i32 |]) f 0 "" b ];
  truths "branch" [ get_branch (build_cond_br same join join b) = Some (`Conditional (same, join, join)) ];
  position_at_end join b;
  let phi = build_phi [ (const_null nodes, entry) ] "" b and empty = build_empty_phi bytes "" b in
  add_incoming (const_null bytes, pad) empty;
  typed "phis" ([ phi; empty ] @ List.map fst (incoming phi @ incoming empty));
  typed "result" [ operand (build_ret (const_null bytes) b) 0 ];
  let both = define_function "both" (function_type (struct_type c [| bytes; ints |]) [||]) m in
  position_at_end (entry_block both) b;
  ignore (build_aggregate_ret [| const_null bytes; const_null ints |] b);
  truths "valid" [ Llvm_analysis.verify_function both ]

let () =
  let copy = Llvm_transform_utils.clone_module m in
  typed "cloned" [ Option.get (lookup_function "visit" copy); Option.get (lookup_global "holder" copy) ];
  let program = create_module c "program" and library = create_module c "library" in
  let reader = function_type ints [| pointer_type bytes |] in
  ignore (declare_function "read" reader program);
  ignore (build_unreachable (builder_at_end c (entry_block (define_function "read" reader library))));
  ignore (define_global "cursor" (const_null bytes) library);
  Llvm_linker.link_modules' program library;
  let read = Option.get (lookup_function "read" program) in
  typed "linked" [ read; param read 0; Option.get (lookup_global "cursor" program) ]

let () =
  let open Llvm_target.DataLayout in
  let layout = of_string "e-p1:32:32-i64:64" in
  types "integers for pointers" [ intptr_type c layout; qualified_intptr_type c 1 layout ];
  let sizes = [ size_in_bits node layout; store_size node layout; abi_size nodes layout; offset_of_element node 2 layout ] in
  let counts =
    [ abi_align node layout; stack_align ints layout; preferred_align i64 layout; preferred_align_of_global global layout;
      element_at_offset node 9L layout ]
  in
  say "layout" (String.concat " " (List.map Int64.to_string sizes @ List.map string_of_int counts))
