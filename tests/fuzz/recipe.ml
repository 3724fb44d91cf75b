(* Arguments described apart from any one world, so that a call can be repeated and shown. *)

open Shape

type origin = Own | Foreign | Dead

type t =
  | Plain of Obj.t * string
  | Pick of origin * string * int
  | Block of int * t list
  | Cons of t list
  | Returning of t

let plain show value = Plain (Obj.repr value, show value)
let ints = List.map (plain string_of_int)
let int64s = List.map (plain Int64.to_string)
let strings = List.map (plain (fun text -> Printf.sprintf "%S" (String.sub text 0 (min 40 (String.length text)))))
let usual_ints = ints [ 0; 0; 1; 1; 2; 3; 4; 8; 32; 64; Llvm.lookup_intrinsic_id "llvm.ctpop" ]

let extreme_ints =
  ints [ -1; 255; 1 lsl 16; 1 lsl 24; (1 lsl 31) - 1; 1 lsl 31; (1 lsl 32) - 1; 1 lsl 32; max_int; min_int ]

let usual_strings =
  strings [ ""; ""; "a"; "f"; "variable"; "1"; "align"; "byval"; "range"; "e-i64:64"; "default<O1>"; "dce"; World.triple ]

let extreme_strings =
  strings [ "a\000b"; "\255\254"; "%s%n"; "-1"; "1e999"; "llvm.ctpop"; "llvm.memcpy.p0"; "llvm.used"; String.make 70_000 'x' ]

let choose random items = List.nth items (Random.State.int random (List.length items))

(* An argument at random. [pick] chooses a handle, and [wild] allows the extremes. *)
let rec random state ~pick ~wild shape =
  let inner = random state ~pick ~wild in
  let among usual extreme = choose state (if wild && Random.State.int state 8 = 0 then extreme else usual) in
  let several element = List.init (Random.State.int state 4) (fun _ -> inner element) in
  match shape with
  | Unit -> plain string_of_int 0
  | Bool -> plain string_of_bool (Random.State.bool state)
  | Int -> among usual_ints extreme_ints
  | Int64 -> among (int64s [ 0L; 1L; 8L ]) (int64s [ -1L; Int64.max_int; Int64.min_int ])
  | Float -> plain string_of_float (choose state [ 0.; 1.5; nan; infinity ])
  | String -> among usual_strings extreme_strings
  | Handle path -> pick path
  | Array element -> Block (0, several element)
  | List element -> Cons (several element)
  | Arrow (_, result) -> Returning (inner result)
  | Variant cases -> (
      match choose state (List.filter (fun (_, fields) -> List.for_all can_make fields) (tagged cases)) with
      | tag, [] -> plain string_of_int tag
      | tag, fields -> Block (tag, List.map inner fields))
  | Seq _ | Opaque _ -> invalid_arg "Recipe.random"

(* Every way to put something awkward in one place of an argument. [usual] fills the other places. *)
let rec awkward ~handles ~usual shape =
  let inner = awkward ~handles ~usual in
  match shape with
  | Int -> usual_ints @ extreme_ints
  | Int64 -> int64s [ -1L; 3L; Int64.max_int; Int64.min_int ]
  | String -> usual_strings @ extreme_strings
  | Handle path -> handles path
  | Array element -> Block (0, []) :: List.map (fun item -> Block (0, [ item ])) (inner element)
  | List element -> Cons [] :: List.map (fun item -> Cons [ item ]) (inner element)
  | Variant cases ->
    let of_case = function
      | tag, [] -> [ plain string_of_int tag ]
      | tag, fields when List.for_all can_make fields ->
        let vary i item = Block (tag, List.mapi (fun j field -> if i = j then item else usual field) fields) in
        List.concat (List.mapi (fun i field -> List.map (vary i) (inner field)) fields)
      | _ -> []
    in
    List.concat_map of_case (tagged cases)
  | _ -> [ usual shape ]

let rec make world_of = function
  | Plain (value, _) -> value
  | Pick (origin, path, index) -> World.get (world_of origin) path index
  | Cons items -> Obj.repr (List.map (make world_of) items)
  | Returning result -> let result = make world_of result in Obj.repr (fun _ -> result)
  | Block (tag, fields) ->
    let block = Obj.new_block tag (List.length fields) in
    List.iteri (fun i field -> Obj.set_field block i (make world_of field)) fields;
    block

let rec show world_of = function
  | Plain (_, text) -> text
  | Pick (origin, path, index) ->
    let handle = World.get (world_of origin) path index in
    let text =
      try match path with
        | "Llvm.llvalue" -> String.trim (Llvm.string_of_llvalue (Obj.obj handle))
        | "Llvm.lltype" -> Llvm.string_of_lltype (Obj.obj handle)
        | _ -> ""
      with Llvm.Misuse _ -> "refused"
    in
    let origin = match origin with Own -> "" | Foreign -> "foreign " | Dead -> "dead " in
    Printf.sprintf "<%s%s %d %s>" origin path index (String.escaped (String.sub text 0 (min 70 (String.length text))))
  | Block (tag, fields) -> Printf.sprintf "%d:(%s)" tag (String.concat ", " (List.map (show world_of) fields))
  | Cons items -> show world_of (Block (0, items))
  | Returning _ -> "<fun>"
