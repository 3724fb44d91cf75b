(* Ordinary mistakes, each of which should raise. With unchecked bindings every one is undefined
   behaviour, an LLVM assertion failure or an LLVM fatal error; none is merely unfinished IR. *)

open Llvm
open Llvm.Cause
open Sample
open Cases

(* A value or type of the wrong class. *)
let () = group "misuse/kind" [
    case Wrong_kind "params of an instruction" (fun t () -> params t.sum);
    case Wrong_kind "param_parent of a constant" (fun t () -> param_parent t.one);
    case Wrong_kind "basic_blocks of a global variable" (fun t () -> basic_blocks t.g);
    case Wrong_kind "append_block to a global variable" (fun t () -> append_block t.ctx "bb" t.g);
    case Wrong_kind "instr_parent of a parameter" (fun t () -> instr_parent t.x);
    case Wrong_kind "delete_instruction of a constant" (fun t () -> delete_instruction t.two);
    case Wrong_kind "delete_function of a global variable" (fun t () -> delete_function t.idle);
    case Wrong_kind "set_initializer on a function" (fun t () -> set_initializer t.one t.ext);
    case Wrong_kind "set_initializer to an instruction" (fun t () -> set_initializer t.sum t.g);
    case Wrong_kind "set_linkage on an instruction" (fun t () -> set_linkage Linkage.Internal t.slot);
    case Wrong_kind "set_alignment on an add" (fun t () -> set_alignment 4 t.sum);
    case Wrong_kind "set_tail_call on a load" (fun t () -> set_tail_call true t.load);
    case Wrong_kind "add_incoming on an add" (fun t () -> add_incoming (t.one, t.side) t.sum);
    case Wrong_kind "add_case on a branch" (fun t () -> add_case t.branch t.one t.side);
    case Wrong_kind "condition of an unconditional branch" (fun t () -> condition t.jump);
    case Wrong_kind "block_of_value of an instruction" (fun t () -> block_of_value t.sum);
    case Wrong_kind "integer_bitwidth of double" (fun t () -> integer_bitwidth t.f64);
    case Wrong_kind "return_type of a pointer type" (fun t () -> return_type t.ptr);
    case Wrong_kind "element_type of a pointer type" (fun t () -> element_type t.ptr);
    case Wrong_kind "struct_element_types of i32" (fun t () -> struct_element_types t.i32);
    case Wrong_kind "const_int of double" (fun t () -> const_int t.f64 1);
    case Wrong_kind "const_float of i32" (fun t () -> const_float t.i32 1.0);
    case Wrong_kind "declare_function with a non-function type" (fun t () -> declare_function "h" t.i32 t.m);
    case Wrong_kind "build_call with the callee's pointer type" (fun t () ->
        build_call t.ptr t.ext [| t.x; t.x |] "r" t.b);
  ]

(* Operands whose types do not fit the operation. *)
let () = group "misuse/operand" [
    case Operand_type "add of i32 and double" (fun t () -> build_add t.x t.d "r" t.b);
    case Operand_type "add of i32 and i64" (fun t () -> build_add t.x t.l "r" t.b);
    case Operand_type "mul of doubles" (fun t () -> build_mul t.d t.d "r" t.b);
    case Operand_type "fadd of integers" (fun t () -> build_fadd t.x t.x "r" t.b);
    case Operand_type "icmp of i32 and i64" (fun t () -> build_icmp Icmp.Eq t.x t.l "r" t.b);
    case Operand_type "fcmp of integers" (fun t () -> build_fcmp Fcmp.Olt t.x t.x "r" t.b);
    case Operand_type "call with too few arguments" (fun t () -> build_call t.ext_ty t.ext [| t.x |] "r" t.b);
    case Operand_type "call with too many arguments" (fun t () ->
        build_call t.ext_ty t.ext [| t.x; t.x; t.x |] "r" t.b);
    case Operand_type "call with a wrong argument type" (fun t () -> build_call t.ext_ty t.ext [| t.x; t.d |] "r" t.b);
    case Operand_type "call of a void function given a name" (fun t () ->
        build_call t.sink_ty t.sink [| t.x |] "r" t.b);
    case Operand_type "load through an integer" (fun t () -> build_load t.i32 t.l "r" t.b);
    case Operand_type "store with swapped operands" (fun t () -> build_store t.slot t.x t.b);
    case Operand_type "cond_br on i32" (fun t -> ignore (open_block t); fun () -> build_cond_br t.x t.side t.side t.b);
    case Operand_type "select with unlike arms" (fun t () -> build_select t.c t.x t.d "r" t.b);
    case Operand_type "phi given an incoming of another type" (fun t ->
        let bb = open_block t in fun () -> add_incoming (t.d, bb) t.phi);
    case Operand_type "zext to a narrower type" (fun t () -> build_zext t.l t.i32 "r" t.b);
    case Operand_type "bitcast between sizes" (fun t () -> build_bitcast t.x t.f64 "r" t.b);
    case Operand_type "extractelement of a scalar" (fun t () -> build_extractelement t.x t.zero "r" t.b);
    case Wrong_kind "alloca of void" (fun t () -> build_alloca t.void "r" t.b);
    case Operand_type "initializer of another type" (fun t () -> set_initializer t.half t.g);
    case Operand_type "replace_all_uses_with another type" (fun t () -> replace_all_uses_with t.sum t.d);
    case Operand_type "const_array with mixed elements" (fun t () -> const_array t.i32 [| t.one; t.half |]);
  ]

(* Indices, counts and sizes. *)
let () = group "misuse/range" [
    case Out_of_range "param past the end" (fun t () -> param t.ext 2);
    case Out_of_range "param at -1" (fun t () -> param t.ext (-1));
    case Out_of_range "operand past the end" (fun t () -> Llvm.operand t.sum 2);
    case Out_of_range "set_operand past the end" (fun t () -> set_operand t.sum 2 t.one);
    case Out_of_range "successor past the end" (fun t () -> successor t.jump 1);
    case Bad_state "entry_block of a declaration" (fun t () -> entry_block t.ext);
    case Out_of_range "extractvalue past the last field" (fun t () -> build_extractvalue t.s 2 "r" t.b);
    case Out_of_range "integer_type of width 0" (fun t () -> integer_type t.ctx 0);
    case Out_of_range "vector_type of size 0" (fun t () -> vector_type t.i32 0);
    case Out_of_range "alignment that is no power of two" (fun t () -> set_alignment 3 t.load);
    case Out_of_range "const_named_struct with a field missing" (fun t () -> const_named_struct t.pair [| t.one |]);
    case Out_of_range "offset_of_element past the last field" (fun t ->
        let dl = layout () in fun () -> Layout.offset_of_element t.pair 2 dl);
  ]

(* A builder with no position, or whose position has gone. *)
let () = group "misuse/builder" [
    case No_position "alloca with no position" (fun t () -> build_alloca t.i32 "r" t.loose);
    case No_position "load with no position" (fun t () -> build_load t.i32 t.p "r" t.loose);
    case No_position "store with no position" (fun t () -> build_store t.x t.p t.loose);
    case No_position "global_stringptr with no position" (fun t () -> build_global_stringptr "hi" "r" t.loose);
    case Wrong_kind "position_before a parameter" (fun t () -> position_before t.x t.b);
    case Bad_state "insert an instruction that is already in a block" (fun t () ->
        insert_into_builder t.unused "r" t.b);
    case No_position "build in a deleted block" (fun t ->
        delete_block (open_block t); fun () -> build_add t.x t.x "r" t.b);
    case No_position "build before a deleted instruction" (fun t ->
        position_before t.unused t.b; delete_instruction t.unused; fun () -> build_add t.x t.x "r" t.b);
    case No_position "build in a deleted function" (fun t ->
        ignore (open_block t); delete_function t.f; fun () -> build_ret t.one t.b);
    case No_position "build in a disposed module" (fun t ->
        ignore (open_block t); dispose_module t.m; fun () -> build_ret t.one t.b);
  ]

(* Use after free, double free, and freeing what is still used. *)
let () = group "misuse/lifetime" [
    case Dead "print a deleted instruction" (fun t ->
        delete_instruction t.unused; fun () -> string_of_llvalue t.unused);
    case Dead "deleted instruction as an operand" (fun t ->
        delete_instruction t.unused; fun () -> build_add t.unused t.x "r" t.b);
    case Dead "deleted instruction whose memory is reused" (fun t ->
        delete_instruction t.unused; for _ = 1 to 64 do ignore (build_sub t.x t.x "" t.b) done; fun () -> instr_opcode t.unused);
    case Dead "delete_instruction twice" (fun t -> delete_instruction t.unused; fun () -> delete_instruction t.unused);
    case Still_used "delete an instruction that has uses" (fun t () -> delete_instruction t.sum);
    case Still_used "delete a function that is called" (fun t () -> delete_function t.ext);
    case Still_used "delete a block that is branched to" (fun t () -> delete_block t.side);
    case Dead "call a deleted function" (fun t ->
        delete_function t.sink; fun () -> build_call t.sink_ty t.sink [| t.x |] "" t.b);
    case Dead "parameter of a deleted function" (fun t -> delete_function t.spare; fun () -> type_of t.y);
    case Dead "instruction of a deleted function" (fun t -> delete_function t.spare; fun () -> instr_parent t.inner);
    case Dead "load from a deleted global" (fun t -> delete_global t.idle; fun () -> build_load t.i32 t.idle "r" t.b);
    case Dead "print a disposed module" (fun t -> dispose_module t.m; fun () -> string_of_llmodule t.m);
    case Dead "function of a disposed module" (fun t -> dispose_module t.m; fun () -> value_name t.f);
    case Dead "dispose_module twice" (fun t -> dispose_module t.m; fun () -> dispose_module t.m);
    case Dead "dispose_context twice" (fun t -> dispose_all t; fun () -> dispose_context t.ctx);
    case Dead "dispose_module after its context" (fun t -> dispose_context t.ctx; fun () -> dispose_module t.m);
    case Dead "type of a disposed context" (fun t -> dispose_all t; fun () -> string_of_lltype t.pair);
    case Dead "create_module in a disposed context" (fun t -> dispose_all t; fun () -> create_module t.ctx "late");
    case Dead "source module after link_modules" (fun t ->
        let src = library t.ctx in Llvm_linker.link_modules t.m src; fun () -> dispose_module src);
    case Dead "declaration replaced by link_modules" (fun t ->
        Llvm_linker.link_modules t.m (library t.ctx); fun () -> value_name t.ext);
    case Dead "instruction removed by dce" (fun t -> optimise "dce" t.m; fun () -> string_of_llvalue t.unused);
    case Dead "function removed by globaldce" (fun t -> optimise "globaldce" t.m; fun () -> params t.spare);
    case Dead "read a disposed memory buffer" (fun _ ->
        let mb = MemoryBuffer.of_string "text" in MemoryBuffer.dispose mb; fun () -> MemoryBuffer.as_string mb);
  ]

(* Values of one context used in another. *)
let () = group "misuse/context" [
    case Wrong_context "add with a foreign constant" (fun t () -> build_add t.x t.alien "r" t.b);
    case Wrong_context "call with a foreign argument" (fun t () ->
        build_call t.ext_ty t.ext [| t.x; t.alien |] "r" t.b);
    case Wrong_context "foreign initializer" (fun t () -> set_initializer t.alien t.g);
    case Wrong_context "replace_all_uses_with a foreign constant" (fun t () -> replace_all_uses_with t.sum t.alien);
    case Wrong_context "icmp with a constant of the global context" (fun t ->
        let k = const_int (i32_type (global_context ())) 0 in fun () -> build_icmp Icmp.Eq t.x k "r" t.b);
    case Wrong_context "link_modules across contexts" (fun t ->
        let src = library t.other in fun () -> Llvm_linker.link_modules t.m src);
  ]

(* Passes, code generation, linking and data layouts. *)
let () = group "misuse/backend" [
    case Invalid_ir "emit a block with no terminator" (fun t -> delete_instruction t.ret; emit t.m);
    case Invalid_ir "optimise a block with no terminator" (fun t ->
        delete_instruction t.jump; let run = passes "default<O2>" t.m in fun () -> Result.iter_error failwith (run ()));
    error [ "Llvm_target.Error"; "another target" ] "emit another target's intrinsic" (fun t ->
        emit (parse t.ctx "define i32 @h() { %r = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()  ret i32 %r }"));
    error [ "Llvm_target.Error"; "skylak" ] "emit for a misspelt cpu" (fun t -> let tg = target x86 in fun () ->
        Machine.emit_to_memory_buffer t.m Llvm_target.CodeGenFileType.ObjectFile (Machine.create ~triple:x86 ~cpu:"skylak" tg));
    case Bad_string "set_data_layout to a malformed string" (fun t () -> set_data_layout x86 t.m);
    error [ "Llvm_linker.Error"; "multiply defined" ] "link a symbol defined twice, with no handler" (fun t ->
        let src = parse t.ctx "@g = global i32 2" in fun () -> Llvm_linker.link_modules t.m src);
    error [ "Llvm_bitreader.Error"; "bitcode" ] "parse_bitcode of text, with no handler" (fun t ->
        let mb = MemoryBuffer.of_string "not bitcode" in fun () -> Llvm_bitreader.parse_bitcode t.ctx mb);
  ]

(* All debug nodes share one OCaml type, so nothing stops one standing in for another. *)
let () = group "misuse/debuginfo" [
    case Wrong_kind "line of a file taken for a location" (fun t ->
        let d = debug t in fun () -> DI.di_location_get_line ~location:d.file);
    case Wrong_kind "filename of a location" (fun t ->
        let d = debug t in fun () -> DI.di_file_get_filename ~file:d.loc);
    case Wrong_kind "name of null metadata" (fun _ ->
        let null = DI.llmetadata_null () in fun () -> DI.di_type_get_name null);
    case Wrong_kind "set_subprogram to a file" (fun t -> let d = debug t in fun () -> DI.set_subprogram t.f d.file);
    case Wrong_kind "set_subprogram on an instruction" (fun t ->
        let d = debug t in fun () -> DI.set_subprogram t.sum d.sub);
    case Wrong_kind "local variable scoped to a file" (fun t ->
        let d = debug t in fun () -> local d.dib ~scope:d.file ~file:d.file ~ty:d.int_ty);
    case Bad_state "second compile unit from one builder" (fun t ->
        let d = debug t in fun () -> compile_unit d.dib d.file);
    case Wrong_kind "declare with variable and expression swapped" (fun t -> let d = debug t in fun () ->
        DI.dibuild_insert_declare_before d.dib ~storage:t.slot ~var_info:d.expr ~expr:d.var ~location:d.loc ~instr:t.sum);
    case Dead "builder of a disposed module" (fun t ->
        let dib = DI.dibuilder t.m in let file = DI.dibuild_create_file dib ~filename:"a.c" ~directory:"/src" in
        dispose_module t.m; fun () -> compile_unit dib file);
  ]
