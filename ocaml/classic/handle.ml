type t = int

(* Sound because values and types are immediates. *)
let of_value (v : Llvm.llvalue) : t = Obj.magic v
let of_type (ty : Llvm.lltype) : t = Obj.magic ty

(* A handle is an address above a generation. Only speed depends on where they meet. *)
let generation_bits = 19
let hash h = (h lsr generation_bits) + (4099 * (h land ((1 lsl generation_bits) - 1)))

module Table (Key : Hashtbl.HashedType) = struct
  include Hashtbl.Make (Key)

  let memo table key compute = Memo.through ~find:find_opt ~add table key compute
end
