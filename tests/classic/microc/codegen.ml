(* Written as course compilers for LLVM 14 are: it asks LLVM for every type. *)

module L = Llvm
module Names = Map.Make (String)
open Ast
open Layout

let call_c name result arguments b =
  let ty = L.function_type result (Array.map L.type_of arguments) in
  L.build_call (L.declare_function name ty the_module) arguments "" b

let print v b =
  let printf = L.declare_function "printf" (L.var_arg_function_type i32 [| bytes |]) the_module in
  let format, v =
    match L.string_of_lltype (L.type_of v) with
    | "i1" -> ("%d\n", L.build_zext v i32 "" b)
    | "i32" -> ("%d\n", v)
    | "double" -> ("%g\n", v)
    | "i8*" -> ("%s\n", v)
    | other -> ("%s\n", L.build_global_stringptr ("<" ^ other ^ ">") "type" b)
  in
  L.build_call printf [| L.build_global_stringptr format "format" b; v |] "" b

let concatenate left right b =
  let length text = call_c "strlen" (L.i64_type context) [| text |] b in
  let size = L.build_add (length left) (length right) "size" b in
  let size = L.build_add size (L.const_int (L.type_of size) 1) "size" b in
  let joined = L.build_array_malloc (L.element_type bytes) size "joined" b in
  call_c "strcat" bytes [| call_c "strcpy" bytes [| joined; left |] b; right |] b

let coerce ty v b = if L.classify_type ty = L.TypeKind.Pointer then L.build_bitcast v ty "cast" b else v
let store v place b = ignore (L.build_store (coerce (L.element_type (L.type_of place)) v b) place b)
let field pointer i b = L.build_load (L.build_struct_gep pointer i "" b) "field" b

let call f arguments b =
  let formals = L.param_types (L.element_type (L.type_of f)) in
  L.build_call f (Array.mapi (fun i v -> coerce formals.(i) v b) (Array.of_list arguments)) "" b

let binary left operator right b =
  let real = L.type_of left == double in
  let compare on_reals on_others = if real then L.build_fcmp on_reals else L.build_icmp on_others in
  let build =
    match operator with
    | Add when L.type_of left = bytes -> fun left right _ -> concatenate left right
    | Add -> if real then L.build_fadd else L.build_add
    | Sub -> if real then L.build_fsub else L.build_sub
    | Mul -> if real then L.build_fmul else L.build_mul
    | Div -> if real then L.build_fdiv else L.build_sdiv
    | Equal -> compare Oeq Eq
    | Differ -> compare One Ne
    | Less -> compare Olt Slt
  in
  build left right "result" b

let local names name ty v b =
  let f = L.block_parent (L.insertion_block b) in
  let place = L.build_alloca ty name (L.builder_at context (L.instr_begin (L.entry_block f))) in
  store v place b;
  Names.add name place names

let finish b terminator = if L.block_terminator (L.insertion_block b) = None then ignore (terminator b)
let is_class v = Hashtbl.mem classes (L.type_of v)

let rec address names b = function
  | Name name -> (
      match Names.find_opt name names with Some place -> place | None -> Option.get (L.lookup_global name the_module))
  | Index (array, i) ->
    let elements = field (expr names b array) 1 b in
    L.build_gep elements [| expr names b i |] "element" b
  | Field (owner, name) ->
    let owner = expr names b owner in
    let index () = 1 + position name (List.map snd (Hashtbl.find classes (L.type_of owner)).fields) in
    L.build_struct_gep owner (if is_class owner then index () else position name [ "length" ]) name b
  | _ -> failwith "this is no variable"

and expr names b = function
  | Integer n -> number n
  | Real x -> L.const_float double x
  | Truth holds -> L.const_int (of_type Bool) (Bool.to_int holds)
  | Text text -> L.build_global_stringptr text "text" b
  | Null ty -> L.const_null (of_type ty)
  | (Name _ | Index _ | Field _) as e -> L.build_load (address names b e) "value" b
  | Binary (left, operator, right) ->
    let left = expr names b left in
    binary left operator (expr names b right) b
  | Assign (target, e) ->
    let v = expr names b e in
    store v (address names b target) b;
    v
  | New name ->
    let fresh = L.build_malloc (structure name) "object" b in
    store (L.const_null (structure name)) fresh b;
    let table = (Hashtbl.find classes (L.type_of fresh)).table in
    store (L.const_gep table [| number 0; number 0 |]) (L.build_struct_gep fresh 0 "" b) b;
    fresh
  | New_array (element, length) ->
    let length = expr names b length and size = L.build_trunc (L.size_of (of_type element)) i32 "" b in
    let array = L.build_malloc (L.element_type (of_type (Array element))) "array" b in
    let wide v = L.build_sext v (L.i64_type context) "" b in
    store length (L.build_struct_gep array 0 "" b) b;
    store (call_c "calloc" bytes [| wide length; wide size |] b) (L.build_struct_gep array 1 "" b) b;
    array
  | Lambda routine -> closure names b routine
  | Call (callee, arguments) -> apply names b callee (fun () -> List.map (expr names b) arguments)

and apply names b callee arguments =
  let through closure =
    call (L.build_extractvalue closure 0 "code" b) (L.build_extractvalue closure 1 "captured" b :: arguments ()) b
  in
  match callee with
  | Name "print" -> print (List.hd (arguments ())) b
  | Name "free" -> L.build_free (List.hd (arguments ())) b
  | Name name when not (Names.mem name names) -> call (Option.get (L.lookup_function name the_module)) (arguments ()) b
  | Field (owner, name) -> (
      let owner = expr names b owner in
      let { methods; _ } = Hashtbl.find classes (L.type_of owner) in
      match List.assoc_opt name methods with
      | None ->
        let names = local names "owner" (L.type_of owner) owner b in
        through (expr names b (Field (Name "owner", name)))
      | Some declared ->
        let slot = L.build_in_bounds_gep (field owner 0 b) [| number (position name (List.map fst methods)) |] "" b in
        call (L.build_bitcast (L.build_load slot "entry" b) (L.type_of declared) name b) (owner :: arguments ()) b)
  | _ -> through (expr names b callee)

and closure names b routine =
  let captured = Names.bindings names in
  let record = L.struct_type context (Array.of_list (List.map (fun (_, v) -> L.element_type (L.type_of v)) captured)) in
  let copy = L.build_malloc record "captured" b in
  List.iteri (fun i (_, place) -> store (L.build_load place "" b) (L.build_struct_gep copy i "" b) b) captured;
  let f = L.define_function "lambda" (signature [ bytes ] (List.map fst routine.formals) routine.result) the_module in
  let unpack inner =
    let copy = L.build_bitcast (L.param f 0) (L.pointer_type record) "captured" inner in
    List.mapi (fun i (name, _) -> (name, L.build_struct_gep copy i name inner)) captured |> List.to_seq |> Names.of_seq
  in
  body f unpack routine;
  let code = L.const_struct context [| f; L.const_pointer_null bytes |] in
  L.build_insertvalue code (L.build_pointercast copy bytes "" b) 1 "closure" b

and statement b names s =
  let f = L.block_parent (L.insertion_block b) in
  let block name = L.append_block context name f in
  let branch start statements next =
    L.position_at_end start b;
    ignore (List.fold_left (statement b) names statements);
    finish b (L.build_br next)
  in
  let test condition yes no = ignore (L.build_cond_br (expr names b condition) yes no b) in
  match s with
  | Local ((ty, name), e) -> local names name (of_type ty) (expr names b e) b
  | Expr e -> ignore (expr names b e); names
  | Return None -> ignore (L.build_ret_void b); names
  | Return (Some e) -> ignore (L.build_ret (coerce (L.return_type (L.return_type (L.type_of f))) (expr names b e) b) b); names
  | If (condition, if_true, if_false) ->
    let yes = block "then" in
    let no = block "else" in
    let next = block "next" in
    test condition yes no;
    branch yes if_true next;
    branch no if_false next;
    L.position_at_end next b;
    names
  | While (condition, statements) ->
    let head = block "while" in
    let loop = block "do" in
    let next = block "next" in
    ignore (L.build_br head b);
    branch loop statements head;
    L.position_at_end head b;
    test condition loop next;
    L.position_at_end next b;
    names

and body f outer routine =
  let b = L.builder_at_end context (L.entry_block f) in
  let hidden = Array.length (L.params f) - List.length routine.formals in
  let bind names (i, name) = local names name (L.type_of (L.param f i)) (L.param f i) b in
  let names = List.fold_left bind (outer b) (List.mapi (fun i (_, name) -> (hidden + i, name)) routine.formals) in
  ignore (List.fold_left (statement b) names routine.body);
  (* As in MicroC, the integer is made for any type, and mostly dropped. *)
  finish b (if routine.result = Void then L.build_ret_void else L.build_ret (L.const_int (of_type routine.result) 0))

let define name routine =
  (L.define_function name (signature [] (List.map fst routine.formals) routine.result) the_module, routine)

let declare_structure name parent members =
  let inherited get = Option.fold parent ~none:[] ~some:(fun p -> get (Hashtbl.find classes (of_type (Class p)))) in
  let sort = function
    | Data field -> Either.Left field
    | Method r -> Right (define (name ^ "." ^ r.name) { r with formals = (Class name, "this") :: r.formals })
  in
  let fields, routines = List.partition_map sort members in
  let override methods (f, { name; _ }) =
    if List.mem_assoc name methods then List.map (fun (n, g) -> (n, if n = name then f else g)) methods
    else methods @ [ (name, f) ]
  in
  describe name ~fields:(inherited (fun c -> c.fields) @ fields)
    ~methods:(List.fold_left override (inherited (fun c -> c.methods)) routines);
  routines

let declare = function
  | Global (ty, name) -> ignore (L.define_global name (L.const_null (of_type ty)) the_module); []
  | Function routine -> [ define routine.name routine ]
  | Structure (name, parent, members) -> declare_structure name parent members

let translate program =
  List.iter (fun (f, routine) -> body f (fun _ -> Names.empty) routine) (List.concat_map declare program);
  the_module
