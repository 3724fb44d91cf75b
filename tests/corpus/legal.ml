(* Odd but legal uses, which bindings that check too eagerly would refuse. *)

open Llvm
open Sample
open Cases

let contains = Harness.contains

let instrs bb = fold_right_instrs List.cons bb []

(* IR that is invalid for a while, or for good, without any call being a misuse. *)
let () = group "legal/unfinished" [
    legal "placeholder replaced and deleted" (fun t ->
        let hole = build_freeze (undef t.i32) "hole" t.b in let use = build_add hole t.x "use" t.b in
        replace_all_uses_with hole t.sum; delete_instruction hole; operand use 0 = t.sum && valid t.m);
    legal "placeholder from another function" (fun t ->
        let use = build_add t.y t.x "use" t.b in let broken = not (valid t.m) in
        set_operand use 0 t.x; broken && valid t.m);
    legal "phi with no incoming yet" (fun t ->
        position_before t.phi t.b; let phi = build_empty_phi t.i32 "late" t.b in let empty = incoming phi = [] in
        List.iter (fun bb -> add_incoming (t.x, bb) phi) [ t.entry; t.side ]; empty && valid t.m);
    legal "block with no terminator is printed and verified" (fun t ->
        let bb = open_block t in
        block_terminator bb = None && contains (string_of_llvalue t.f) "open:" && not (valid t.m));
    legal "new terminator built before the old one is deleted" (fun t ->
        position_at_end t.join t.b; let ret = build_ret t.x t.b in
        delete_instruction t.ret; block_terminator t.join = Some ret && valid t.m);
    legal "definition made to dominate its use afterwards" (fun t ->
        let later = append_block t.ctx "later" t.f in position_at_end later t.b;
        let def = build_sub t.x t.one "def" t.b in ignore (build_br t.entry t.b); set_operand t.ret 0 def;
        let first = append_block t.ctx "first" t.f in position_at_end first t.b; ignore (build_br later t.b);
        move_block_before t.entry first; entry_block t.f = first && valid t.m);
    legal "opaque struct used before it has a body" (fun t ->
        let node = named_struct_type t.ctx "node" in let g = declare_global node "head" t.m in
        struct_set_body node [| t.i32; t.ptr |] false;
        set_initializer (const_named_struct node [| t.one; g |]) g; valid t.m);
  ]

(* Operands that look mismatched and are not. *)
let () = group "legal/operand" [
    legal "builder folds constants" (fun t ->
        let r = build_add t.one t.one "r" t.b in classify_value r = ValueKind.ConstantInt && r = t.two);
    legal "unpositioned builder folds constants" (fun t -> int64_of_const (build_mul t.two t.two "r" t.loose) = Some 4L);
    legal "cast to the same type returns its operand" (fun t ->
        build_zext t.x t.i32 "r" t.b = t.x && build_bitcast t.p t.ptr "r" t.b = t.p && value_name t.x = "x");
    legal "select of vectors on a scalar condition" (fun t -> type_of (build_select t.c t.v t.v "r" t.b) = t.vec && valid t.m);
    legal "icmp of pointers and of vectors" (fun t ->
        type_of (build_icmp Icmp.Ult t.p t.slot "r" t.b) = t.i1
        && type_of (build_icmp Icmp.Eq t.v t.v "r" t.b) = vector_type t.i1 4 && valid t.m);
    legal "varargs call with and without extras" (fun t ->
        let ty = var_arg_function_type t.i32 [| t.ptr |] in let printf = declare_function "printf" ty t.m in
        let count args = num_arg_operands (build_call ty printf args "r" t.b) in
        count [| t.p |] = 1 && count [| t.p; t.d; t.l; t.v |] = 4 && valid t.m);
    legal "call at a type other than the callee's" (fun t ->
        type_of (build_call (function_type t.f64 [||]) t.ext [||] "r" t.b) = t.f64 && valid t.m);
    legal "store and load at a type other than the alloca's" (fun t ->
        ignore (build_store t.c t.slot t.b); type_of (build_load t.f32 t.slot "r" t.b) = t.f32 && valid t.m);
    legal "negative and out-of-bounds array indices" (fun t ->
        let at i = build_gep t.arr t.p [| t.long_one; const_int t.i32 i |] "r" t.b in
        type_of (at (-1)) = t.ptr && type_of (at 99) = t.ptr && valid t.m);
    legal "queries that accept any value" (fun t ->
        constexpr_opcode t.x = Opcode.Invalid && int64_of_const t.x = None && icmp_predicate t.sum = None
        && get_branch t.ret = None && string_of_const t.g = None && not (is_null t.sum));
  ]

(* Handles to one object are equal however they were obtained. *)
let () = group "legal/identity" [
    legal "=, == and compare" (fun t ->
        let f = block_parent (instr_parent t.sum) in
        f = t.f && f == t.f && compare f t.f = 0 && f <> t.ext && compare f t.ext = -compare t.ext f
        && type_of t.x == t.i32 && global_parent f == t.m && module_context t.m == t.ctx);
    legal "Hashtbl keys across renaming and compaction" (fun t ->
        let table = Hashtbl.create 8 in List.iteri (fun n i -> Hashtbl.replace table i n) (instrs t.entry);
        set_value_name "renamed" t.sum; Gc.compact ();
        Hashtbl.length table = 7 && Hashtbl.find table (operand t.store 0) = 1);
    legal "deleted handle removed from a table" (fun t ->
        let table = Hashtbl.create 8 in List.iter (fun i -> Hashtbl.replace table i ()) (instrs t.entry);
        delete_instruction t.unused; Hashtbl.remove table t.unused; Hashtbl.length table = 6 && t.unused <> t.sum);
    legal "block through value_of_block and back" (fun t ->
        block_of_value (value_of_block t.join) == t.join && operand t.jump 0 == value_of_block t.join);
  ]

let () = group "legal/lifetime" [
    legal "delete while iterating, with instr_succ saved" (fun t ->
        let rec sweep = function
          | At_end _ -> ()
          | Before i -> let next = instr_succ i in (if instr_opcode i = Opcode.Mul then delete_instruction i); sweep next in
        sweep (instr_begin t.entry); List.length (instrs t.entry) = 6 && valid t.m);
    legal "delete a function that only calls itself" (fun t ->
        position_before t.inner t.b; ignore (build_call (function_type t.i32 [| t.i32 |]) t.spare [| t.y |] "r" t.b);
        delete_function t.spare; lookup_function "spare" t.m = None && valid t.m);
    legal "builder moved away from a deleted block" (fun t ->
        delete_block (open_block t); position_before t.ret t.b; instr_parent (build_neg t.x "r" t.b) = t.join);
    legal "handles that survive run_passes" (fun t ->
        optimise "function(mem2reg,dce),globaldce" t.m;
        find "f" t.m == t.f && param t.f 0 == t.x && instr_parent t.call == t.entry && operand t.ret 0 == t.phi);
    legal "destination handles after link_modules" (fun t ->
        Llvm_linker.link_modules t.m (library t.ctx);
        operand t.call 2 = find "ext" t.m && not (is_declaration (operand t.call 2)) && value_name t.f = "f" && valid t.m);
    legal "module from get_module knows its definitions" (fun t ->
        let m = Llvm_bitreader.get_module t.other (Llvm_bitwriter.write_bitcode_to_memory_buffer t.m) in
        not (is_declaration (find "f" m)) && is_declaration (find "ext" m));
    legal "types and constants outlive the module" (fun t ->
        dispose_module t.m; int64_of_const t.two = Some 2L && struct_name t.pair = Some "pair");
    legal "dispose the module, then the context" (fun t -> dispose_all t; int64_of_const t.alien = Some 1L);
    legal "builder collected after its context" (fun t ->
        let held = Sys.opaque_identity (ref (Some (builder_at_end t.ctx t.entry))) in
        dispose_all t; held := None; Gc.full_major (); int64_of_const t.alien = Some 1L);
  ]

let () = group "legal/string" [
    legal "NUL in constants and metadata" (fun t ->
        let s = "a\000b\255" in string_of_const (const_string t.ctx s) = Some s && get_mdstring (mdstring t.ctx s) = Some s);
    legal "names that are not UTF-8" (fun t ->
        set_value_name "\255\254 x" t.sum; let fn = declare_function "caf\233" t.sink_ty t.m in
        value_name t.sum = "\255\254 x" && find "caf\233" t.m = fn && valid t.m);
  ]
