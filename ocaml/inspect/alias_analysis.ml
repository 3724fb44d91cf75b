type size = Raw.Extent_size.t = Bytes of int | Onwards | Anywhere
type location = { pointer : Llvm.llvalue; size : size; access : Llvm.llvalue option }
type t = Raw.Overlap.t = No | May | Partial of int option | Must

let on name = Blame.on ("Alias_analysis." ^ name)
let fields { pointer; size; access } = (pointer, size, access)

let location ?(size = Anywhere) =
  on "location" @@ fun pointer ->
  if Raw.type_id (Llvm.type_of pointer) <> Pointer then Blame.wrong_kind "a pointer" pointer;
  { pointer; size; access = None }

let accessed i = on "accessed" Raw.accessed i |> Option.map (fun (pointer, size) -> { pointer; size; access = Some i })
let alias f a b = on "alias" (Raw.alias f (fields a)) (fields b)
let may_read i a = on "may_read" (Raw.may_read i) (fields a)
let may_write i a = on "may_write" (Raw.may_write i) (fields a)
let underlying_object p = on "underlying_object" Raw.underlying_object p
let constant_offset p = on "constant_offset" Raw.constant_offset p
