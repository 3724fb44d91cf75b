open Llvalue

let within = Mistake.within

let declare name ty ~existing ~fresh =
  within name @@ fun () ->
  match existing () with
  | Some global -> Symbols.redeclare ty global
  | None -> Symbols.define ty (fresh (Lltype.raw ty))

let declare_global ty name m =
  declare "declare_global" ty
    ~existing:(fun () -> Llvm.lookup_global name m)
    ~fresh:(fun ty -> Llvm.declare_global ty name m)

let declare_qualified_global ty name space m =
  declare "declare_qualified_global" ty
    ~existing:(fun () -> Llvm.lookup_global name m)
    ~fresh:(fun ty -> Llvm.declare_qualified_global ty name space m)

let define_global name value m =
  let global = Llvm.define_global name (raw value) m in
  Symbols.define (type_of value) global

let define_qualified_global name value space m =
  let global = Llvm.define_qualified_global name (raw value) space m in
  Symbols.define (type_of value) global

let content global = Rules.target (recover (raw global))
let global_initializer global = Option.map (fun v -> held_as (content global) v) (Llvm.global_initializer (raw global))

let set_initializer value global =
  within "set_initializer" @@ fun () ->
  if Llvm.classify_value (raw global) = GlobalVariable then Rules.expect "the initializer" (content global) value;
  Llvm.set_initializer (raw value) (raw global)

let add_alias m ty aliasee name =
  within "add_alias" @@ fun () ->
  let pointee = Rules.pointee ty in
  Rules.expect "the aliasee" ty aliasee;
  define ty (Llvm.add_alias m (Lltype.raw pointee) (Llvm.address_space (Lltype.raw ty)) (raw aliasee) name)

let lookup_function name m = Option.map recover (Llvm.lookup_function (Intrinsic_name.modern name) m)

let declare_function name ty m =
  let name = Intrinsic_name.modern name in
  declare "declare_function" ty
    ~existing:(fun () -> if Lltype.kind ty = Function then Llvm.lookup_function name m else None)
    ~fresh:(fun ty -> Llvm.declare_function name ty m)

let define_function name ty m = Symbols.define ty (Llvm.define_function name (Lltype.raw ty) m)
