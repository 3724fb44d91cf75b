(* Random trees that are sound in syntax, though not in types. They draw on [Random]'s state. *)

open Llvm_ast

let pick choices = List.nth choices (Random.int (List.length choices))
let one_of makers = pick makers ()
let keyword table () = fst (pick table)
let bool = Random.bool
let many make = List.init (Random.int 3) (fun _ -> make ())
let some make = make () :: many make
let maybe make = if bool () then Some (make ()) else None
let natural () = pick [ 0; 1; Random.int 1000; 0xFFFF_FFFF ]
let alignment () = 1 lsl Random.int 33
let bits () = Int64.logxor (Random.int64 Int64.max_int) (pick [ 0L; Int64.min_int ])
let bytes ~from = String.init (Random.int 5) (fun _ -> Char.chr (from + Random.int (256 - from)))
let text () = pick [ bytes ~from:0; "\\41"; "a;b\r\n" ]
let word () = pick [ "x" ^ bytes ~from:1; "1"; "-1"; "add"; "i32"; "a.b$"; "..."; "DIExpression"; "DIFile"; "ret" ]
let name () = if bool () then Name (word ()) else Id (natural ())
let integer () = pick [ Small (natural ()); Small min_int; Small max_int; Big "4611686018427387904"; Big "-99999999999999999999" ]
let space () = if bool () then Space (natural ()) else Named_space (text ())
let flags allowed = List.filter (fun _ -> bool ()) allowed
let fast_math () = flags Flag.[ Nnan; Fast; Ninf; Nsz; Arcp; Contract; Reassoc; Afn ]
let wrapping () = flags Flag.[ Nsw; Nuw ]

(* Recursion goes on less than half the time, so trees stay small. *)
let leaf_or leaves branches = one_of (if Random.int 4 > 0 then leaves else branches)

let rec typ () =
  leaf_or
    [ keyword Spelling.simple_type; (fun () -> I (1 + Random.int 200)); (fun () -> Ptr (space ()));
      (fun () -> Named (name ())) ]
    [ (fun () -> Array (bits (), typ ()));
      (fun () -> Vector { scalable = bool (); length = natural (); element = Ptr (space ()) });
      (fun () -> Struct { packed = bool (); fields = many typ });
      (fun () -> Target (text (), many any_type, many natural)) ]

and any_type () =
  leaf_or
    [ typ; (fun () -> pick [ Void; Label; Metadata ]) ]
    [ (fun () -> Function { returns = pick [ Void; typ () ]; takes = many typ; variadic = bool () }) ]

let float_bits () =
  let short = Random.int 0x10000 in
  pick
    [ Double_bits (bits ()); Double_bits (Int64.bits_of_float (pick [ -0.; 0.5; 1e300; nan; infinity ]));
      Half_bits short; Bfloat_bits short; X86_fp80_bits (short, bits ()); Fp128_bits (bits (), bits ());
      Ppc_fp128_bits (bits (), bits ()) ]

let rec value () =
  leaf_or
    [ (fun () -> Local (name ())); (fun () -> Global (name ())); (fun () -> Int (integer ()));
      (fun () -> Fp (float_bits ())); (fun () -> Chars (text ()));
      (fun () -> pick [ Bool true; Bool false; Null; None_token; Undef; Poison; Zeroinitializer ]);
      (fun () -> pick [ Block_address (name (), name ()); Dso_local_equivalent (name ()); No_cfi (name ()) ]);
      (fun () ->
         Asm { code = text (); constraints = text (); side_effects = bool (); align_stack = bool ();
               intel_dialect = bool (); unwinds = bool () }) ]
    [ (fun () -> Const_array (many operand)); (fun () -> Const_vector (many operand));
      (fun () -> Const_struct { packed = bool (); fields = many operand }); (fun () -> Splat (operand ()));
      (fun () -> Ptrauth (operand () :: some operand));
      (fun () -> Const_binary (pick Binary.[ Add; Sub; Mul ], wrapping (), operand (), operand ()));
      (fun () -> Const_cast (pick Cast.[ Trunc; Ptrtoaddr; Addrspacecast ], operand (), typ ()));
      (fun () -> Const_gep (gep (), maybe (fun () -> (integer (), integer ()))));
      (fun () -> Const_extract_element (operand (), operand ()));
      (fun () -> Const_insert_element (operand (), operand (), operand ()));
      (fun () -> Const_shuffle_vector (operand (), operand (), operand ())) ]

and operand () = (typ (), value ())
and gep () = { gep_flags = flags Flag.[ Nuw; Inbounds; Nusw ]; source = typ (); base = operand (); indices = many operand }

let rec metadata () =
  leaf_or
    [ node; (fun () -> Md_string (text ())); (fun () -> Md_value (operand ())) ]
    [ (fun () -> Md_arg_list (many operand)) ]

and node () = leaf_or [ (fun () -> Md_ref (natural ())) ] [ inline_node ]
and nullable () = if bool () then Md_null else metadata ()

and inline_node () =
  let open Di_field in
  one_of
    [ (fun () -> Md_tuple (many nullable));
      (fun () -> Md_expression (many (fun () -> pick [ Symbol "DW_OP_deref"; Literal (integer ()) ])));
      (fun () ->
         Md_node (Di_class.Generic_node, [ Tag, Symbols [ Symbol "DW_TAG_label" ]; Operands, Operands (many nullable) ]));
      (fun () ->
         Md_node
           ( Di_class.Subprogram,
             [ Name, Text (text ()); Scope, Node (nullable ()); Line, Number (integer ()); Is_local, Boolean (bool ());
               Flags, Symbols [ Literal (integer ()); Symbol "DIFlagPublic" ] ] )) ]

let attachments () = many (fun () -> (word (), node ()))

let unaligned_attribute () =
  let capture = keyword Spelling.capture and t = typ () in
  pick
    [ Attr (keyword Spelling.attr ()); Key_value (text (), text ()); Group (natural ()); Align_stack (natural ());
      Alloc_kind (some (keyword Spelling.alloc_kind)); Alloc_size (natural (), maybe natural);
      Byref t; Byval t; Element_type t; Inalloca t; Preallocated t; Sret t; Range (t, integer (), integer ());
      Captures { other = some capture; returned = many capture }; Captures { other = []; returned = some capture };
      Dereferenceable (bits ()); Dereferenceable_or_null (bits ());
      Initializes (some (fun () -> (integer (), integer ())));
      Memory (some (fun () -> (maybe (keyword Spelling.location), keyword Spelling.access ())));
      No_fp_class (some (keyword Spelling.float_class)); No_fp_class [ Float_class.Mask (natural ()) ];
      Uwtable (keyword Spelling.unwind_table ()); Vscale_range (natural (), maybe natural) ]

let attributes () = many (fun () -> if Random.int 8 = 0 then Align (alignment ()) else unaligned_attribute ())
let convention () = pick Convention.[ Ccc; keyword Spelling.convention (); Numbered (natural ()); Riscv_vls_cc 32 ]

let call () =
  let argument () =
    if Random.int 4 = 0 then { operand = (Metadata, Md (metadata ())); argument_attributes = [] }
    else { operand = operand (); argument_attributes = attributes () }
  in
  { call_convention = convention (); result_attributes = attributes (); call_space = maybe space;
    call_type = any_type (); callee = value (); arguments = many argument; forwards_varargs = bool ();
    call_attributes = attributes (); bundles = many (fun () -> (text (), many operand)) }

let operation () =
  let x = operand () and y = operand () and z = operand () and t = typ () and ordering = keyword Spelling.ordering in
  let atomic () = { scope = maybe text; ordering = ordering () } in
  let access = { volatile = bool (); align = maybe alignment } in
  pick
    [ Fneg (fast_math (), x); Binary (keyword Spelling.binary (), [], t, snd x, snd y);
      Binary (Binary.Shl, wrapping (), t, snd x, snd y);
      Icmp (keyword Spelling.icmp (), flags [ Flag.Samesign ], t, snd x, snd y);
      Fcmp (keyword Spelling.fcmp (), fast_math (), t, snd x, snd y); Cast (keyword Spelling.cast (), [], x, t);
      Cast (Cast.Trunc, wrapping (), x, t); Select (fast_math (), x, y, z); Freeze x; Va_arg (x, t);
      Phi (fast_math (), t, many (fun () -> (value (), name ())));
      Call (maybe (keyword Spelling.tail), fast_math (), call ()); Extract_element (x, y); Insert_element (x, y, z);
      Shuffle_vector (x, y, z); Extract_value (x, some natural); Insert_value (x, y, some natural); Gep (gep ());
      Alloca { allocated = t; count = maybe operand; align = access.align; space = maybe space; inalloca = bool ();
               swifterror = bool () };
      Load { loaded = t; address = x; atomic = maybe atomic; access };
      Store { stored = x; address = y; atomic = maybe atomic; access }; Fence (atomic ());
      Cmpxchg { weak = bool (); address = x; expected = y; replacement = z; success = atomic ();
                failure = ordering (); access };
      Atomicrmw { rmw = keyword Spelling.rmw (); address = x; argument = y; atomic = atomic (); access };
      Landingpad { caught = t; cleanup = bool (); clauses = many (fun () -> pick [ Catch x; Filter y ]) };
      Catchpad (snd x, many operand); Cleanuppad (snd x, many operand) ]

let terminator () =
  let x = operand () and a = name () and b = name () in
  pick
    [ Ret (maybe operand); Br a; Cond_br (x, a, b); Switch (x, a, many (fun () -> (operand (), name ())));
      Indirectbr (x, many name); Invoke { call = call (); normal = a; unwind = b }; Resume x; Unreachable;
      Callbr { call = call (); normal = a; indirect = many name }; Catchret (snd x, a);
      Catchswitch { parent = snd x; handlers = some name; unwind = maybe name };
      Cleanupret { pad = snd x; unwind = maybe name } ]

let instruction make () =
  let record () =
    let kind, count = pick Record_kind.[ Value, 4; Declare, 4; Declare_value, 4; Assign, 7; Label, 2 ] in
    (kind, List.init count (fun _ -> metadata ()))
  in
  { records = Option.to_list (maybe record); result = maybe name; op = make (); attachments = attachments () }

let block () = { label = maybe name; body = many (instruction operation); terminator = instruction terminator () }

let symbol () =
  { name = name (); linkage = keyword Spelling.linkage (); dso_local = bool ();
    visibility = keyword Spelling.visibility (); dll_storage = maybe (keyword Spelling.dll_storage);
    thread_local = maybe (fun () -> pick (Thread_local.General_dynamic :: List.map fst Spelling.thread_local));
    unnamed_addr = maybe (keyword Spelling.unnamed_addr); partition = maybe text }

let placement () = { space = maybe space; section = maybe text; comdat = maybe word; alignment = maybe alignment }

let variable () =
  let variable_symbol = symbol () in
  let init = Linkage.(match variable_symbol.linkage with External -> maybe value | Extern_weak -> None | _ -> Some (value ())) in
  { variable_symbol; variable_placement = placement (); constant = bool (); externally_initialized = bool ();
    content = typ (); init; code_model = maybe (keyword Spelling.code_model);
    sanitizers = many (keyword Spelling.sanitizer); variable_attachments = attachments ();
    variable_attributes = many unaligned_attribute }

let indirect () =
  let target_type, target = pick [ Some (typ ()), value (); None, Const_gep (gep (), None) ] in
  { indirect_symbol = symbol (); value_type = any_type (); target_type; target; indirect_attachments = attachments () }

let use_order () = (operand (), some natural)

let func () =
  let parameter () = { parameter_type = typ (); parameter_attributes = attributes (); parameter_name = maybe name } in
  let blocks = many block in
  { symbol = { (symbol ()) with thread_local = None }; placement = placement (); convention = convention ();
    return_attributes = attributes (); return_type = typ (); parameters = many parameter; variadic = bool ();
    attributes = many unaligned_attribute; gc = maybe text; prefix = maybe operand; prologue = maybe operand;
    personality = maybe operand; function_attachments = attachments (); blocks;
    use_orders = (if blocks = [] then [] else many use_order) }

let rec summary () = Summary_list (many (fun () -> pick [ summary_value (); Summary_field ("kind", summary_value ()) ]))

and summary_value () =
  leaf_or
    [ (fun () ->
          pick
            [ Summary_number (integer ()); Summary_range (integer (), integer ()); Summary_text (text ());
              Summary_word "external"; Summary_ref (maybe (fun () -> "readonly"), natural ()) ]) ]
    [ summary ]

let item () =
  one_of
    [ (fun () -> Module_asm (text ())); (fun () -> Type_definition (name (), maybe any_type));
      (fun () -> Comdat (word (), keyword Spelling.selection ())); (fun () -> Variable (variable ()));
      (fun () -> Alias (indirect ())); (fun () -> Ifunc (indirect ())); (fun () -> Func (func ()));
      (fun () -> Func (func ())); (fun () -> Attribute_group (natural (), attributes ()));
      (fun () -> Named_metadata (word (), many node));
      (fun () -> Numbered_metadata { id = natural (); distinct = bool (); node = inline_node () });
      (fun () -> Use_order (use_order ())); (fun () -> Block_use_order (name (), name (), some natural));
      (fun () -> Summary (natural (), "gv", summary ())) ]

let module_ seed =
  Random.init seed;
  { source_filename = maybe text; data_layout = maybe text; triple = maybe text; items = List.init 5 (fun _ -> item ()) }
