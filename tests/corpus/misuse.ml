(* Ordinary mistakes, each of which should raise. With unchecked bindings every one is undefined
   behaviour, an LLVM assertion failure or an LLVM fatal error; none is merely unfinished IR. *)

open Llvm
open Sample
open Cases

(* A value or type of the wrong class. *)
let () = group "misuse/kind" [
    case "params of an instruction" (fun t () -> params t.sum);
    case "param_parent of a constant" (fun t () -> param_parent t.one);
    case "basic_blocks of a global variable" (fun t () -> basic_blocks t.g);
    case "append_block to a global variable" (fun t () -> append_block t.ctx "bb" t.g);
    case "instr_parent of a parameter" (fun t () -> instr_parent t.x);
    case "delete_instruction of a constant" (fun t () -> delete_instruction t.two);
    case "delete_function of a global variable" (fun t () -> delete_function t.idle);
    case "set_initializer on a function" (fun t () -> set_initializer t.one t.ext);
    case "set_initializer to an instruction" (fun t () -> set_initializer t.sum t.g);
    case "set_linkage on an instruction" (fun t () -> set_linkage Linkage.Internal t.slot);
    case "set_alignment on an add" (fun t () -> set_alignment 4 t.sum);
    case "set_tail_call on a load" (fun t () -> set_tail_call true t.load);
    case "add_incoming on an add" (fun t () -> add_incoming (t.one, t.side) t.sum);
    case "add_case on a branch" (fun t () -> add_case t.branch t.one t.side);
    case "condition of an unconditional branch" (fun t () -> condition t.jump);
    case "block_of_value of an instruction" (fun t () -> block_of_value t.sum);
    case "integer_bitwidth of double" (fun t () -> integer_bitwidth t.f64);
    case "return_type of a pointer type" (fun t () -> return_type t.ptr);
    case "element_type of a pointer type" (fun t () -> element_type t.ptr);
    case "struct_element_types of i32" (fun t () -> struct_element_types t.i32);
    case "const_int of double" (fun t () -> const_int t.f64 1);
    case "const_float of i32" (fun t () -> const_float t.i32 1.0);
    case "declare_function with a non-function type" (fun t () -> declare_function "h" t.i32 t.m);
    case "build_call with the callee's pointer type" (fun t () -> build_call t.ptr t.ext [| t.x; t.x |] "r" t.b);
  ]

(* Operands whose types do not fit the operation. *)
let () = group "misuse/operand" [
    case "add of i32 and double" (fun t () -> build_add t.x t.d "r" t.b);
    case "add of i32 and i64" (fun t () -> build_add t.x t.l "r" t.b);
    case "mul of doubles" (fun t () -> build_mul t.d t.d "r" t.b);
    case "fadd of integers" (fun t () -> build_fadd t.x t.x "r" t.b);
    case "icmp of i32 and i64" (fun t () -> build_icmp Icmp.Eq t.x t.l "r" t.b);
    case "fcmp of integers" (fun t () -> build_fcmp Fcmp.Olt t.x t.x "r" t.b);
    case "call with too few arguments" (fun t () -> build_call t.ext_ty t.ext [| t.x |] "r" t.b);
    case "call with too many arguments" (fun t () -> build_call t.ext_ty t.ext [| t.x; t.x; t.x |] "r" t.b);
    case "call with a wrong argument type" (fun t () -> build_call t.ext_ty t.ext [| t.x; t.d |] "r" t.b);
    case "call of a void function given a name" (fun t () -> build_call t.sink_ty t.sink [| t.x |] "r" t.b);
    case "load through an integer" (fun t () -> build_load t.i32 t.l "r" t.b);
    case "store with swapped operands" (fun t () -> build_store t.slot t.x t.b);
    case "cond_br on i32" (fun t -> ignore (open_block t); fun () -> build_cond_br t.x t.side t.side t.b);
    case "select with unlike arms" (fun t () -> build_select t.c t.x t.d "r" t.b);
    case "phi given an incoming of another type" (fun t -> let bb = open_block t in fun () -> add_incoming (t.d, bb) t.phi);
    case "zext to a narrower type" (fun t () -> build_zext t.l t.i32 "r" t.b);
    case "bitcast between sizes" (fun t () -> build_bitcast t.x t.f64 "r" t.b);
    case "extractelement of a scalar" (fun t () -> build_extractelement t.x t.zero "r" t.b);
    case "alloca of void" (fun t () -> build_alloca t.void "r" t.b);
    case "initializer of another type" (fun t () -> set_initializer t.half t.g);
    case "replace_all_uses_with another type" (fun t () -> replace_all_uses_with t.sum t.d);
    case "const_array with mixed elements" (fun t () -> const_array t.i32 [| t.one; t.half |]);
  ]

(* Indices, counts and sizes. *)
let () = group "misuse/range" [
    case "param past the end" (fun t () -> param t.ext 2);
    case "param at -1" (fun t () -> param t.ext (-1));
    case "operand past the end" (fun t () -> Llvm.operand t.sum 2);
    case "set_operand past the end" (fun t () -> set_operand t.sum 2 t.one);
    case "successor past the end" (fun t () -> successor t.jump 1);
    case "entry_block of a declaration" (fun t () -> entry_block t.ext);
    case "extractvalue past the last field" (fun t () -> build_extractvalue t.s 2 "r" t.b);
    case "integer_type of width 0" (fun t () -> integer_type t.ctx 0);
    case "vector_type of size 0" (fun t () -> vector_type t.i32 0);
    case "alignment that is no power of two" (fun t () -> set_alignment 3 t.load);
    case "const_named_struct with a field missing" (fun t () -> const_named_struct t.pair [| t.one |]);
    case "offset_of_element past the last field" (fun t -> let dl = layout () in fun () -> Layout.offset_of_element t.pair 2 dl);
  ]

(* A builder with no position, or whose position has gone. *)
let () = group "misuse/builder" [
    case "alloca with no position" (fun t () -> build_alloca t.i32 "r" t.loose);
    case "load with no position" (fun t () -> build_load t.i32 t.p "r" t.loose);
    case "store with no position" (fun t () -> build_store t.x t.p t.loose);
    case "global_stringptr with no position" (fun t () -> build_global_stringptr "hi" "r" t.loose);
    case "position_before a parameter" (fun t () -> position_before t.x t.b);
    case "insert an instruction that is already in a block" (fun t () -> insert_into_builder t.unused "r" t.b);
    case "build in a deleted block" (fun t -> delete_block (open_block t); fun () -> build_add t.x t.x "r" t.b);
    case "build before a deleted instruction" (fun t ->
        position_before t.unused t.b; delete_instruction t.unused; fun () -> build_add t.x t.x "r" t.b);
    case "build in a deleted function" (fun t -> ignore (open_block t); delete_function t.f; fun () -> build_ret t.one t.b);
    case "build in a disposed module" (fun t -> ignore (open_block t); dispose_module t.m; fun () -> build_ret t.one t.b);
  ]

(* Use after free, double free, and freeing what is still used. *)
let () = group "misuse/lifetime" [
    case "print a deleted instruction" (fun t -> delete_instruction t.unused; fun () -> string_of_llvalue t.unused);
    case "deleted instruction as an operand" (fun t -> delete_instruction t.unused; fun () -> build_add t.unused t.x "r" t.b);
    case "deleted instruction whose memory is reused" (fun t ->
        delete_instruction t.unused; for _ = 1 to 64 do ignore (build_sub t.x t.x "" t.b) done; fun () -> instr_opcode t.unused);
    case "delete_instruction twice" (fun t -> delete_instruction t.unused; fun () -> delete_instruction t.unused);
    case "delete an instruction that has uses" (fun t () -> delete_instruction t.sum);
    case "delete a function that is called" (fun t () -> delete_function t.ext);
    case "delete a block that is branched to" (fun t () -> delete_block t.side);
    case "call a deleted function" (fun t -> delete_function t.sink; fun () -> build_call t.sink_ty t.sink [| t.x |] "" t.b);
    case "parameter of a deleted function" (fun t -> delete_function t.spare; fun () -> type_of t.y);
    case "instruction of a deleted function" (fun t -> delete_function t.spare; fun () -> instr_parent t.inner);
    case "load from a deleted global" (fun t -> delete_global t.idle; fun () -> build_load t.i32 t.idle "r" t.b);
    case "print a disposed module" (fun t -> dispose_module t.m; fun () -> string_of_llmodule t.m);
    case "function of a disposed module" (fun t -> dispose_module t.m; fun () -> value_name t.f);
    case "dispose_module twice" (fun t -> dispose_module t.m; fun () -> dispose_module t.m);
    case "dispose_context twice" (fun t -> dispose_all t; fun () -> dispose_context t.ctx);
    case "dispose_module after its context" (fun t -> dispose_context t.ctx; fun () -> dispose_module t.m);
    case "type of a disposed context" (fun t -> dispose_all t; fun () -> string_of_lltype t.pair);
    case "create_module in a disposed context" (fun t -> dispose_all t; fun () -> create_module t.ctx "late");
    case "source module after link_modules" (fun t ->
        let src = library t.ctx in Llvm_linker.link_modules t.m src; fun () -> dispose_module src);
    case "declaration replaced by link_modules" (fun t -> Llvm_linker.link_modules t.m (library t.ctx); fun () -> value_name t.ext);
    case "instruction removed by dce" (fun t -> optimise "dce" t.m; fun () -> string_of_llvalue t.unused);
    case "function removed by globaldce" (fun t -> optimise "globaldce" t.m; fun () -> params t.spare);
    case "read a disposed memory buffer" (fun _ ->
        let mb = MemoryBuffer.of_string "text" in MemoryBuffer.dispose mb; fun () -> MemoryBuffer.as_string mb);
  ]

(* Values of one context used in another. *)
let () = group "misuse/context" [
    case "add with a foreign constant" (fun t () -> build_add t.x t.alien "r" t.b);
    case "call with a foreign argument" (fun t () -> build_call t.ext_ty t.ext [| t.x; t.alien |] "r" t.b);
    case "foreign initializer" (fun t () -> set_initializer t.alien t.g);
    case "replace_all_uses_with a foreign constant" (fun t () -> replace_all_uses_with t.sum t.alien);
    case "icmp with a constant of the global context" (fun t ->
        let k = const_int (i32_type (global_context ())) 0 in fun () -> build_icmp Icmp.Eq t.x k "r" t.b);
    case "link_modules across contexts" (fun t -> let src = library t.other in fun () -> Llvm_linker.link_modules t.m src);
  ]

(* Passes, code generation, linking and data layouts. *)
let () = group "misuse/backend" [
    case "emit a block with no terminator" (fun t -> delete_instruction t.ret; emit t.m);
    case "optimise a block with no terminator" (fun t ->
        delete_instruction t.jump; let run = passes "default<O2>" t.m in fun () -> Result.iter_error failwith (run ()));
    case "emit another target's intrinsic" (fun t -> emit (parse t.ctx
                                                             "define i32 @h() { %r = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()  ret i32 %r }"));
    case "emit for a misspelt cpu" (fun t -> let tg = target x86 in fun () ->
        Machine.emit_to_memory_buffer t.m Llvm_target.CodeGenFileType.ObjectFile (Machine.create ~triple:x86 ~cpu:"skylak" tg));
    case "set_data_layout to a malformed string" (fun t () -> set_data_layout x86 t.m);
    case "size of an opaque struct" (fun t ->
        let ty = named_struct_type t.ctx "opaque" and dl = layout () in fun () -> Layout.abi_size ty dl);
    case "link a symbol defined twice, with no handler" (fun t ->
        let src = parse t.ctx "@g = global i32 2" in fun () -> Llvm_linker.link_modules t.m src);
    case "parse_bitcode of text, with no handler" (fun t ->
        let mb = MemoryBuffer.of_string "not bitcode" in fun () -> Llvm_bitreader.parse_bitcode t.ctx mb);
  ]

(* All debug nodes share one OCaml type, so nothing stops one standing in for another. *)
let () = group "misuse/debuginfo" [
    case "line of a file taken for a location" (fun t -> let d = debug t in fun () -> DI.di_location_get_line ~location:d.file);
    case "filename of a location" (fun t -> let d = debug t in fun () -> DI.di_file_get_filename ~file:d.loc);
    case "name of null metadata" (fun _ -> let null = DI.llmetadata_null () in fun () -> DI.di_type_get_name null);
    case "set_subprogram to a file" (fun t -> let d = debug t in fun () -> DI.set_subprogram t.f d.file);
    case "set_subprogram on an instruction" (fun t -> let d = debug t in fun () -> DI.set_subprogram t.sum d.sub);
    case "local variable scoped to a file" (fun t -> let d = debug t in fun () -> local d.dib ~scope:d.file ~file:d.file ~ty:d.int_ty);
    case "second compile unit from one builder" (fun t -> let d = debug t in fun () -> compile_unit d.dib d.file);
    case "declare with variable and expression swapped" (fun t -> let d = debug t in fun () ->
        DI.dibuild_insert_declare_before d.dib ~storage:t.slot ~var_info:d.expr ~expr:d.var ~location:d.loc ~instr:t.sum);
    case "builder of a disposed module" (fun t ->
        let dib = DI.dibuilder t.m in let file = DI.dibuild_create_file dib ~filename:"a.c" ~directory:"/src" in
        dispose_module t.m; fun () -> compile_unit dib file);
  ]
