open Llvm
open Raw
open Support

let attach v kind node =
  within "attach" @@ fun () ->
  let c = type_context (type_of v) in
  match classify_value v with
  | Function | GlobalVariable -> global_set_metadata v (mdkind_id c kind) node
  | _ -> set_metadata v (mdkind_id c kind) (metadata_as_value c node)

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
