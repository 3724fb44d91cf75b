open Llvm
include Raw

let refuse = Llvm_refusal.refuse
let within name f = try f () with e -> Llvm_refusal.sign ("Llvm_mdbuilder." ^ name) e
let map f list = List.rev (List.rev_map f list)
let plain ?(distinct = false) ?into c elements = make c Plain distinct into (map (fun e -> (None, e)) elements)

(* Builders *)

(* A node that is or reaches a forward reference may be replaced before the builder is finished. A distinct node
   that holds it follows the replacement. *)
type added = Settled of element | Held_by of llmetadata

type t = {
  context : llcontext;
  mutable cls : Class.t;
  mutable distinct : bool;
  mutable latest_first : (string option * added) list;
  mutable count : int;
  mutable finished : bool;
}

let create context =
  within "create" (fun () -> ignore (may_be_replaced context Null));
  { context; cls = Plain; distinct = false; latest_first = []; count = 0; finished = false }

let using name b act =
  within name @@ fun () ->
  if b.finished then refuse Bad_state "this builder is finished";
  act ()

let set_class b cls = using "set_class" b (fun () -> b.cls <- cls)
let set_distinct b = using "set_distinct" b (fun () -> b.distinct <- true)
let count b = using "count" b (fun () -> b.count)
let reverse b = using "reverse" b (fun () -> b.latest_first <- List.rev b.latest_first)

let adder name element_of ?field b x =
  using name b @@ fun () ->
  let element = element_of x in
  let added =
    if may_be_replaced b.context element then Held_by (plain ~distinct:true b.context [ element ]) else Settled element
  in
  b.latest_first <- (field, added) :: b.latest_first;
  b.count <- b.count + 1

let halves (high, low) = I64 (join_halves high low)
let add = adder "add" Fun.id
let add_null ?field b = adder "add_null" Fun.id ?field b Null
let add_i1 = adder "add_i1" (fun truth -> I1 truth)
let add_i32 = adder "add_i32" (fun n -> I32 n)
let add_i64 = adder "add_i64" (fun n -> I64 n)
let add_i64_pair = adder "add_i64_pair" halves
let add_i64_halves ?field b ~low ~high = adder "add_i64_halves" halves ?field b (high, low)
let add_string = adder "add_string" (fun text -> String text)
let add_metadata = adder "add_metadata" (fun md -> Metadata md)
let add_value = adder "add_value" (fun v -> Value v)

let finish ?into b =
  using "finish" b @@ fun () ->
  let current = function Settled element -> element | Held_by holder -> Metadata (first_element holder) in
  let elements = List.rev_map (fun (field, added) -> (field, current added)) b.latest_first in
  let node = make b.context b.cls b.distinct into elements in
  b.finished <- true;
  node

let tuple ?(distinct = false) ?into c elements = within "tuple" (fun () -> plain ~distinct ?into c elements)

let node ?(distinct = false) ?into c cls fields =
  within "node" (fun () -> make c cls distinct into (map (fun (name, element) -> (Some name, element)) fields))

let check_closed c =
  within "check_closed" @@ fun () ->
  match open_references c with
  | [] -> ()
  | names -> refuse Bad_state "forward references were never finished: %s" (String.concat ", " (map (Printf.sprintf "%S") names))

(* What front ends write most *)

let attach v kind node =
  within "attach" @@ fun () ->
  let c = value_context v in
  let kind = mdkind_id c kind in
  if is_constant v then global_set_metadata v kind node else set_metadata v kind (metadata_as_value c node)

(* A distinct node that is its own first element, as LLVM wants of loops and alias scopes. *)
let identity c rest =
  let node = plain ~distinct:true c (Null :: rest) in
  update node 0 (Metadata node);
  node

let at_least least what n =
  if n < least then refuse Out_of_range "%s is at least %d, not %d" what least n;
  n

module Tbaa = struct
  let offset ?(least = 0) n = I64 (Int64.of_int (at_least least "this offset" n))
  let root c name = within "Tbaa.root" (fun () -> plain c [ String name ])
  let scalar c name ~parent = within "Tbaa.scalar" (fun () -> plain c [ String name; Metadata parent; offset 0 ])

  let structure c name members =
    within "Tbaa.structure" @@ fun () ->
    let add (least, reversed) (at, ty) = (at, offset ~least at :: Metadata ty :: reversed) in
    plain c (List.rev (snd (List.fold_left add (0, [ String name ]) members)))

  let tag ?(constant = false) ?member_of c ty =
    within "Tbaa.tag" @@ fun () ->
    let base, at = Option.value member_of ~default:(ty, 0) in
    plain c ([ Metadata base; Metadata ty; offset at ] @ if constant then [ I64 1L ] else [])
end

module Loop = struct
  type hint =
    | Unroll of bool
    | Unroll_full
    | Unroll_count of int
    | Vectorize of bool
    | Vectorize_width of int
    | Interleave_count of int
    | Distribute of bool
    | Must_progress
    | Property of string * element list

  let elements hint =
    let property name operands = String ("llvm.loop." ^ name) :: operands in
    let counted name n = property name [ I32 (at_least 1 name n) ] in
    match hint with
    | Unroll wanted -> property (if wanted then "unroll.enable" else "unroll.disable") []
    | Unroll_full -> property "unroll.full" []
    | Unroll_count n -> counted "unroll.count" n
    | Vectorize wanted -> property "vectorize.enable" [ I1 wanted ]
    | Vectorize_width n -> counted "vectorize.width" n
    | Interleave_count n -> counted "interleave.count" n
    | Distribute wanted -> property "distribute.enable" [ I1 wanted ]
    | Must_progress -> property "mustprogress" []
    | Property (name, operands) -> String name :: operands

  let id c hints = within "Loop.id" (fun () -> identity c (map (fun hint -> Metadata (plain c (elements hint))) hints))
end

module Alias = struct
  let domain c name = within "Alias.domain" (fun () -> identity c [ String name ])
  let scope c name ~domain = within "Alias.scope" (fun () -> identity c [ Metadata domain; String name ])
end

let branch_weights c weights =
  within "branch_weights" @@ fun () ->
  if weights = [] then refuse Out_of_range "there must be a weight";
  plain c (String "branch_weights" :: map (fun weight -> I32 (at_least 0 "a weight" weight)) weights)

let range ty intervals =
  within "range" @@ fun () ->
  if intervals = [] then refuse Out_of_range "there must be an interval";
  let bits = integer_bitwidth ty in
  let bound n =
    let fits = bits >= 64 || Int64.shift_right n (bits - 1) = -1L || Int64.shift_right n bits = 0L in
    if not fits then refuse Out_of_range "%Ld does not fit %s" n (string_of_lltype ty);
    const_of_int64 ty n (n < 0L)
  in
  let bounds (low, high) =
    if bound low = bound high then refuse Out_of_range "the interval from %Ld to %Ld is empty" low high;
    [ Value (bound low); Value (bound high) ]
  in
  plain (type_context ty) (List.concat_map bounds intervals)
