(* Pools of handles, by type, that calls draw their arguments from. *)

open Llvm

type pool = { mutable items : Obj.t array; mutable size : int }
type t = { pools : (string, pool) Hashtbl.t; context : llcontext; main : llmodule }

let pool world path =
  match Hashtbl.find_opt world.pools path with
  | Some pool -> pool
  | None -> let pool = { items = [||]; size = 0 } in Hashtbl.add world.pools path pool; pool

let size world path = (pool world path).size
let get world path index = (pool world path).items.(index)
let all world path = List.init (size world path) (fun index -> Obj.obj (get world path index))

let add world path item =
  let pool = pool world path in
  if pool.size = Array.length pool.items then
    pool.items <- Array.append pool.items (Array.make (pool.size + 8) (Obj.repr 0));
  pool.items.(pool.size) <- Obj.repr item;
  pool.size <- pool.size + 1

let sample = Harness.read_file (Filename.concat (Filename.dirname Sys.executable_name) "sample.ll")
let triple = "x86_64-unknown-linux-gnu"

let machine () =
  Llvm_all_backends.initialize ();
  Llvm_target.(TargetMachine.create ~triple (Target.by_triple triple))

let object_file =
  lazy Llvm_target.(MemoryBuffer.as_string (TargetMachine.emit_to_memory_buffer
                                              (Fixture.parse "declare void @g() define void @f() { call void @g() ret void }")
                                              CodeGenFileType.ObjectFile (machine ())))

let bitcode = lazy (MemoryBuffer.as_string (Llvm_bitwriter.write_bitcode_to_memory_buffer (Fixture.parse sample)))

(* Adds a module, with its globals and all that they refer to. *)
let add_module world m =
  let seen = Hashtbl.create 256 in
  let once path item = (not (Hashtbl.mem seen (Obj.repr item))) && (Hashtbl.add seen (Obj.repr item) (); add world path item; true) in
  let rec add_type ty = if once "Llvm.lltype" ty then Array.iter add_type (subtypes ty) in
  let rec add_value value =
    if once "Llvm.llvalue" value then begin
      add_type (type_of value);
      if value_is_block value then add world "Llvm.llbasicblock" (block_of_value value);
      match num_operands value with
      | count -> for i = 0 to count - 1 do try add_value (operand value i) with Misuse _ -> () done
      | exception Misuse _ -> ()
    end
  in
  let add_function f =
    add_value f;
    add_type (global_value_type f);
    iter_params add_value f;
    iter_blocks (fun block -> add_value (value_of_block block); iter_instrs add_value block) f
  in
  add world "Llvm.llmodule" m;
  iter_globals (fun g -> add_value g; add_type (global_value_type g)) m;
  iter_functions add_function m;
  Array.iter add_value (get_named_metadata m "named")

let add_debug_info world =
  let open Llvm_debuginfo in
  let f = Fixture.find_function "f" world.main and flags = diflags_get DIFlag.Zero in
  let builder = dibuilder world.main and scope = Option.get (get_subprogram f) in
  let file = dibuild_create_file builder ~filename:"b.c" ~directory:"/src" in
  let ty = dibuild_create_basic_type builder ~name:"int" ~size_in_bits:32 ~encoding:5 flags in
  add world "Llvm_debuginfo.lldibuilder" builder;
  List.iter (add world "Llvm.llmetadata")
    [ file; ty; scope; llmetadata_null (); dibuild_expression builder [||];
      dibuild_create_debug_location world.context ~line:1 ~column:1 ~scope;
      dibuild_create_subroutine_type builder ~file ~param_types:[| ty |] flags;
      dibuild_create_enumerator builder ~name:"e" ~value:1 ~is_unsigned:false;
      dibuild_create_auto_variable builder ~scope ~name:"n" ~file ~line:1 ~ty ~always_preserve:false flags ~align_in_bits:0;
      dibuild_create_replaceable_composite_type builder ~tag:0x13 ~name:"s" ~scope:file ~file ~line:1 ~runtime_lang:0
        ~size_in_bits:0 ~align_in_bits:0 flags ~unique_identifier:"";
      value_as_metadata (mdnode world.context [||]); value_as_metadata (mdstring world.context "s");
      value_as_metadata (param f 0); value_as_metadata f ]

(* Loose IR, which keeps passes away from what it uses, and what has just been deleted. *)
let add_strays world =
  let c = world.context in
  let loose = build_freeze (undef (i32_type c)) "loose" (builder c) and block = create_block c "loose" in
  let deleted = instr_clone loose and deleted_block = create_block c "deleted" and disposed = create_module c "disposed" in
  List.iter (add world "Llvm.llvalue") [ loose; deleted ];
  List.iter (add world "Llvm.llbasicblock") [ block; deleted_block ];
  List.iter (fun block -> add world "Llvm.llbuilder" (builder_at_end c block)) [ block; deleted_block ];
  add world "Llvm.llmodule" disposed;
  delete_instruction deleted;
  delete_block deleted_block;
  dispose_module disposed

(* The same each time, so that an index names the same thing in every world. *)
let create () =
  let c = create_context () in
  let m = Fixture.parse ~context:c sample in
  let world = { pools = Hashtbl.create 32; context = c; main = m } in
  let f = Fixture.find_function "f" m and i32 = i32_type c in
  add world "Llvm.llcontext" c;
  add_module world m;
  add_module world (Fixture.parse ~context:c "define void @sink(i32 %x, ptr %p) { ret void }");
  List.iter (add world "Llvm.llbuilder")
    [ builder_before c (Fixture.find_instruction "frozen" f); builder_at_end c (entry_block f); builder c ];
  List.iter (add world "Llvm.lltype")
    [ token_type c; metadata_type c; x86_amx_type c; float_type c; fp128_type c; ppc_fp128_type c; array_type i32 0;
      struct_type c [||]; vector_type (pointer_type c) 4; vector_type (double_type c) 4; vector_type (i1_type c) 4;
      scalable_vector_type i32 4; qualified_pointer_type c 1 ];
  List.iter (add world "Llvm.llvalue")
    [ mdnull c; undef i32; poison (vector_type i32 4); const_null (token_type c); const_int i32 (-1);
      const_null (scalable_vector_type i32 4); const_int (i64_type c) (1 lsl 40) ];
  List.iter (add world "Llvm.llattribute")
    (create_enum_attr c "align" 8L :: List.concat_map
       (fun index -> Array.to_list (function_attrs (Fixture.find_function "sink" m) index))
       AttrIndex.[ Function; Param 0; Param 1 ]);
  List.iter (fun name -> add world "Llvm.llmdkind" (mdkind_id c name)) [ "note"; "dbg"; "range"; "prof"; "DIAssignID" ];
  List.iter (fun name -> add world "Llvm.llattrkind" (enum_attr_kind name)) [ "nounwind"; "align"; "byval"; "range" ];
  List.iter (fun text -> add world "Llvm.llmemorybuffer" (MemoryBuffer.of_string text))
    [ sample; Lazy.force bitcode; Lazy.force object_file; "" ];
  add_debug_info world;
  add_strays world;
  world

let unless_refused f = try f () with Misuse _ -> ()

(* Reads all of the IR, as a program would after its edits. *)
let print_and_verify world =
  let read m = unless_refused @@ fun () -> ignore (string_of_llmodule m, Llvm_analysis.verify_module m) in
  List.iter read (List.sort_uniq compare (all world "Llvm.llmodule"))

let dispose world = List.iter (fun c -> unless_refused (fun () -> dispose_context c)) (all world "Llvm.llcontext")
