open Bigarray

type _ typ =
  | Void : unit typ
  | Bool : bool typ
  | Integer : { bits : int; is_signed : bool } -> int typ
  | Int64 : int64 typ
  | Float : float typ
  | Double : float typ
  | Pointer : nativeint typ
  | String : string typ
  | Buffer : ('a -> ('b, 'c, 'd) Genarray.t) -> 'a typ

type _ t = Returning : 'a typ -> 'a t | Parameter : 'a typ * 'b t -> ('a -> 'b) t

let ( @-> ) parameter rest = Parameter (parameter, rest)
let returning result = Returning result
let void = Void
let bool = Bool
let i8 = Integer { bits = 8; is_signed = true }
let u8 = Integer { bits = 8; is_signed = false }
let i16 = Integer { bits = 16; is_signed = true }
let u16 = Integer { bits = 16; is_signed = false }
let i32 = Integer { bits = 32; is_signed = true }
let u32 = Integer { bits = 32; is_signed = false }
let int = Integer { bits = 64; is_signed = true }
let i64 = Int64
let float = Float
let double = Double
let pointer = Pointer
let string = String
let bigarray _ = Buffer genarray_of_array1
let genarray _ _ = Buffer Fun.id

let in_ir (type a) (typ : a typ) : Shape.parameter =
  let plain ty = { Shape.ty; attributes = "" } in
  match typ with
  | Void -> plain "void"
  | Bool -> { ty = "i1"; attributes = "zeroext" }
  | Integer { bits = 64; _ } | Int64 -> plain "i64"
  | Integer { bits; is_signed } ->
    { ty = Printf.sprintf "i%d" bits; attributes = (if is_signed then "signext" else "zeroext") }
  | Float -> plain "float"
  | Double -> plain "double"
  | Pointer | String | Buffer _ -> plain "ptr"

let shape callee signature =
  let no_length () = Fault.refuse Unsupported "a bigarray only passes into compiled code; use a pointer" in
  let rec from : type a. Shape.parameter list -> a t -> Shape.t =
    fun earlier signature ->
      match (signature, callee) with
      | Returning (Buffer _), _ | Parameter (Buffer _, _), `Closure -> no_length ()
      | Returning String, `Closure -> Fault.refuse Unsupported "a closure cannot return a string; use a pointer"
      | Returning result, _ ->
        { result = (in_ir result).ty; parameters = List.rev earlier; is_var_arg = false; convention = Llvm.CallConv.c }
      | Parameter (Void, rest), _ -> from earlier rest
      | Parameter (typ, rest), _ -> from (in_ir typ :: earlier) rest
  in
  from [] signature

let out_of_range fmt =
  Printf.ksprintf (fun message -> raise (Llvm.Misuse { fn = "Llvm_orc.Signature"; cause = Out_of_range; message })) fmt

(* The integer that the low [bits] of [n] stand for. *)
let wrap ~bits ~is_signed n =
  let spare = max 0 (Sys.int_size - bits) in
  if is_signed then (n lsl spare) asr spare else (n lsl spare) lsr spare

let to_word (type a) (typ : a typ) (value : a) : int64 =
  match typ with
  | Void -> 0L
  | Bool -> if value then 1L else 0L
  | Integer { bits; is_signed } ->
    if wrap ~bits ~is_signed value <> value then
      out_of_range "%d does not fit %s i%d" value (if is_signed then "a signed" else "an unsigned") bits;
    Int64.of_int value
  | Int64 -> value
  | Float -> Int64.of_int32 (Int32.bits_of_float value)
  | Double -> Int64.bits_of_float value
  | Pointer -> Int64.of_nativeint value
  | Buffer view -> Raw.Engine.bigarray_address (Obj.repr (view value))
  | String -> invalid_arg "a string crosses as a buffer"

let of_word (type a) (typ : a typ) (word : int64) : a =
  match typ with
  | Void -> ()
  | Bool -> Int64.logand word 1L = 1L
  | Integer { bits; is_signed } ->
    if bits = 64 && Int64.of_int (Int64.to_int word) <> word then out_of_range "%Ld does not fit an int" word;
    wrap ~bits ~is_signed (Int64.to_int word)
  | Int64 -> word
  | Float -> Int32.float_of_bits (Int64.to_int32 word)
  | Double -> Int64.float_of_bits word
  | Pointer -> Int64.to_nativeint word
  | String -> if word = 0L then out_of_range "a null pointer is not a string" else Raw.Engine.read_string word
  | Buffer _ -> invalid_arg "a buffer has no length"

let terminated text =
  let length = String.length text in
  Array1.init char c_layout (length + 1) (fun i -> if i < length then text.[i] else '\000')

(* The buffers that a call's words point into. *)
type alive = Nothing | Also : 'a * alive -> alive

let is_word (type a) : a typ -> bool = function Void | String | Buffer _ -> false | _ -> true

let import (type f) call (signature : f t) : f =
  let rec gather : type a. a t -> int64 list -> alive -> a =
    fun signature words alive ->
      match signature with
      | Returning typ ->
        let result = of_word typ (call words) in
        ignore (Sys.opaque_identity alive);
        result
      | Parameter (Void, rest) -> fun () -> gather rest words alive
      | Parameter (String, rest) -> fun text -> gather (bigarray char @-> rest) words alive (terminated text)
      | Parameter ((Buffer _ as typ), rest) -> fun b -> gather rest (to_word typ b :: words) (Also (b, alive))
      | Parameter (typ, rest) -> fun value -> gather rest (to_word typ value :: words) alive
  in
  (* The commonest signatures take their arguments at once, with no closure for each. *)
  match signature with
  | Parameter (a, Returning r) when is_word a -> fun x -> of_word r (call [ to_word a x ])
  | Parameter (a, Parameter (b, Returning r)) when is_word a && is_word b ->
    fun x y -> of_word r (call [ to_word b y; to_word a x ])
  | Parameter (a, Parameter (b, Parameter (c, Returning r))) when is_word a && is_word b && is_word c ->
    fun x y z -> of_word r (call [ to_word c z; to_word b y; to_word a x ])
  | _ -> gather signature [] Nothing

let export signature f words =
  let rec apply : type a. a t -> a -> int -> int64 =
    fun signature f index ->
      match signature with
      | Returning typ -> to_word typ f
      | Parameter (Void, rest) -> apply rest (f ()) index
      | Parameter (typ, rest) -> apply rest (f (of_word typ words.(index))) (index + 1)
  in
  apply signature f 0
