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
  | Struct : { packed : bool; fields : ('a, 'a) fields } -> 'a typ
  | Array : int * 'a typ -> 'a array typ

and (_, _) fields =
  | Make : 'make -> ('whole, 'make) fields
  | Field : ('whole, 'a -> 'make) fields * 'a typ * ('whole -> 'a) -> ('whole, 'make) fields

type _ t = Returning : 'a typ -> 'a t | Parameter : 'a typ * 'b t -> ('a -> 'b) t | Variadic : 'a t -> 'a t

let ( @-> ) parameter rest = Parameter (parameter, rest)
let returning result = Returning result
let variadic rest = Variadic rest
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

let rec in_ir : type a. a typ -> Glue.value = function
  | Void -> Scalar { ty = "void"; attributes = "" }
  | Bool -> Scalar { ty = "i1"; attributes = "zeroext" }
  | Integer { bits = 64; _ } | Int64 -> Scalar { ty = "i64"; attributes = "" }
  | Integer { bits; is_signed } ->
    Scalar { ty = Printf.sprintf "i%d" bits; attributes = (if is_signed then "signext" else "zeroext") }
  | Float -> Scalar { ty = "float"; attributes = "" }
  | Double -> Scalar { ty = "double"; attributes = "" }
  | Pointer | String | Buffer _ -> Scalar { ty = "ptr"; attributes = "" }
  | Struct { packed; fields } ->
    let members = List.rev (fields_in_ir fields) in
    Aggregate (Shape.struct_of ~packed (List.map Glue.type_of members), members)
  | Array (length, element) ->
    let element = in_ir element in
    Aggregate (Shape.array_of length (Glue.type_of element), List.init length (fun _ -> element))

and fields_in_ir : type whole make. (whole, make) fields -> Glue.value list = function
  | Make _ -> []
  | Field (earlier, typ, _) -> in_ir typ :: fields_in_ir earlier

let rec word_count : type a. a typ -> int = function
  | Struct { fields; _ } -> fields_word_count fields
  | Array (length, element) -> length * word_count element
  | _ -> 1

and fields_word_count : type whole make. (whole, make) fields -> int = function
  | Make _ -> 0
  | Field (earlier, typ, _) -> fields_word_count earlier + word_count typ

module Struct = struct
  type nonrec ('whole, 'make) fields = ('whole, 'make) fields

  let most_words = 1024

  let check_member (type a) (typ : a typ) =
    match typ with
    | Void | String | Buffer _ ->
      Fault.refuse Unsupported "a member cannot be void, a string or a bigarray; use a pointer"
    | _ -> ()

  let check_size words =
    if words < 1 || words > most_words then
      Fault.refuse Out_of_range "a struct or an array by value holds 1 to %d numbers and pointers" most_words

  let make f = Make f

  let field typ get earlier =
    Fault.named "Signature.Struct.field" @@ fun () -> check_member typ; Field (earlier, typ, get)

  let seal ?(packed = false) fields =
    Fault.named "Signature.Struct.seal" @@ fun () -> check_size (fields_word_count fields); Struct { packed; fields }

  let array length element =
    Fault.named "Signature.Struct.array" @@ fun () ->
    check_member element;
    List.iter check_size [ length; length * word_count element ];
    Array (length, element)
end

let interface callee signature =
  let no_length () = Fault.refuse Unsupported "a bigarray only passes into compiled code; use a pointer" in
  let rec from : type a. Glue.value list -> a t -> Glue.interface =
    fun earlier signature ->
      match (signature, callee) with
      | Returning (Buffer _), _ | Parameter (Buffer _, _), `Closure -> no_length ()
      | Returning String, `Closure -> Fault.refuse Unsupported "a closure cannot return a string; use a pointer"
      | Returning result, _ -> { result = in_ir result; parameters = List.rev earlier; fixed = None }
      | Parameter (Void, rest), _ -> from earlier rest
      | Parameter (typ, rest), _ -> from (in_ir typ :: earlier) rest
      | Variadic _, `Closure -> Fault.refuse Unsupported "a closure cannot be variadic"
      | Variadic rest, `Compiled ->
        let whole = from earlier rest and fixed = List.length earlier in
        if whole.fixed <> None then Fault.refuse Unsupported "a signature has variadic only once";
        if List.mem "float" (List.filteri (fun i _ -> i >= fixed) (List.map Glue.type_of whole.parameters)) then
          Fault.refuse Operand_type "C passes a variable argument as a double, and never as a float";
        { whole with fixed = Some fixed }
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
  | Struct _ | Array _ -> invalid_arg "an aggregate crosses as its members"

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
  | Struct _ | Array _ -> invalid_arg "an aggregate crosses as its members"

(* Puts the words of [value] before [words], the last first. *)
let rec push : type a. a typ -> a -> int64 list -> int64 list =
  fun typ value words ->
  match typ with
  | Struct { fields; _ } -> push_fields fields value words
  | Array (length, element) ->
    if Array.length value <> length then out_of_range "expected %d elements, got %d" length (Array.length value);
    Array.fold_left (fun words item -> push element item words) words value
  | _ -> to_word typ value :: words

and push_fields : type whole make. (whole, make) fields -> whole -> int64 list -> int64 list =
  fun fields whole words ->
  match fields with
  | Make _ -> words
  | Field (earlier, typ, get) -> push typ (get whole) (push_fields earlier whole words)

(* The value whose first word is [word index]. *)
let rec read : type a. a typ -> (int -> int64) -> int -> a =
  fun typ word index ->
  match typ with
  | Struct { fields; _ } -> fst (read_fields fields word index)
  | Array (length, element) -> Array.init length (fun n -> read element word (index + (n * word_count element)))
  | _ -> of_word typ (word index)

and read_fields : type whole make. (whole, make) fields -> (int -> int64) -> int -> make * int =
  fun fields word index ->
  match fields with
  | Make make -> (make, index)
  | Field (earlier, typ, _) ->
    let make, index = read_fields earlier word index in
    (make (read typ word index), index + word_count typ)

let terminated text =
  let length = String.length text in
  Array1.init char c_layout (length + 1) (fun i -> if i < length then text.[i] else '\000')

(* The buffers that a call's words point into. *)
type alive = Nothing | Also : 'a * alive -> alive

let is_aggregate (type a) : a typ -> bool = function Struct _ | Array _ -> true | _ -> false
let is_word (type a) : a typ -> bool = function Void | String | Buffer _ | Struct _ | Array _ -> false | _ -> true

let call_for_aggregate call typ words =
  let room = Array1.create int64 c_layout (word_count typ) in
  ignore (call (Raw.Engine.bigarray_address (Obj.repr room) :: words));
  read typ (Array1.get room) 0

let import (type f) call (signature : f t) : f =
  let rec gather : type a. a t -> int64 list -> alive -> a =
    fun signature words alive ->
      match signature with
      | Returning typ ->
        let result = if is_aggregate typ then call_for_aggregate call typ words else of_word typ (call words) in
        ignore (Sys.opaque_identity alive);
        result
      | Parameter (Void, rest) -> fun () -> gather rest words alive
      | Parameter (String, rest) -> fun text -> gather (bigarray char @-> rest) words alive (terminated text)
      | Parameter ((Buffer _ as typ), rest) -> fun b -> gather rest (to_word typ b :: words) (Also (b, alive))
      | Parameter (typ, rest) -> fun value -> gather rest (push typ value words) alive
      | Variadic rest -> gather rest words alive
  in
  (* The commonest signatures take their arguments at once, with no closure for each. *)
  match signature with
  | Parameter (a, Returning r) when is_word a && not (is_aggregate r) -> fun x -> of_word r (call [ to_word a x ])
  | Parameter (a, Parameter (b, Returning r)) when is_word a && is_word b && not (is_aggregate r) ->
    fun x y -> of_word r (call [ to_word b y; to_word a x ])
  | Parameter (a, Parameter (b, Parameter (c, Returning r)))
    when is_word a && is_word b && is_word c && not (is_aggregate r) ->
    fun x y z -> of_word r (call [ to_word c z; to_word b y; to_word a x ])
  | _ -> gather signature [] Nothing

let export signature f words =
  let rec apply : type a. a t -> a -> int -> int64 =
    fun signature f index ->
      match signature with
      | Returning typ when is_aggregate typ ->
        Raw.Engine.write_words words.(index) (Array.of_list (List.rev (push typ f [])));
        0L
      | Returning typ -> to_word typ f
      | Parameter (Void, rest) -> apply rest (f ()) index
      | Parameter (typ, rest) when is_aggregate typ ->
        apply rest (f (read typ (Array.get words) index)) (index + word_count typ)
      | Parameter (typ, rest) -> apply rest (f (of_word typ words.(index))) (index + 1)
      | Variadic rest -> apply rest f index
  in
  apply signature f 0
