open Llvm

type field =
  | Bool of bool
  | Int of int64
  | Wide_int of llvalue
  | Keyword of string
  | Flags of string list
  | String of string
  | Node of llmetadata
  | Elements of llmetadata option list
  | Operations of Metadata_view.operation list

let reader name = Blame.on ("Metadata." ^ name)
let view = reader "view" Decode_metadata.view
let text ?within = reader "text" (fun md -> Raw.Debug.metadata_text md within)

let convert md : Raw.Debug.field -> field option = function
  | Absent -> None
  | No -> Some (Bool false)
  | Yes -> Some (Bool true)
  | Small n -> Some (Int (Int64.of_int n))
  | Large n -> Some (Int n)
  | Wide constant -> Some (Wide_int constant)
  | Word word -> Some (Keyword word)
  | Words words -> Some (Flags words)
  | Chars text -> Some (String text)
  | Child node -> Some (Node node)
  | Several _ -> (
      match view md with
      | Expression operations -> Some (Operations operations)
      | Tuple operands | Generic { operands; _ } -> Some (Elements operands)
      | _ -> None)

let named md =
  match Raw.Debug.contents md with
  | Fields (cls, values) -> List.combine (Llvm_mdbuilder.fields cls) (Array.to_list values)
  | _ -> []

let fields =
  reader "fields" @@ fun md ->
  List.filter_map (fun (name, value) -> Option.map (fun field -> (name, field)) (convert md value)) (named md)

let field md name =
  md |> reader "field" @@ fun md ->
  match named md with
  | [] -> Blame.refuse Wrong_kind "expected a node that has fields, to read %S from" name
  | all when List.mem_assoc name all -> convert md (List.assoc name all)
  | all -> Blame.refuse Bad_string "this node has no field %S, only: %s" name (String.concat ", " (List.map fst all))

let of_value = reader "of_value" (fun v -> List.nth_opt (Raw.Debug.debug_nodes v) 0)
let nodes = reader "nodes" (fun m -> Array.to_list (Raw.Debug.module_nodes m None))

let subprogram =
  reader "subprogram" @@ fun md ->
  match view md with
  | Location { scope; _ } | Local_variable { scope; _ } | Global_variable { scope; _ } | Label { scope; _ } ->
    Option.bind scope Raw.Debug.subprogram_around
  | _ -> Raw.Debug.subprogram_around md

let inlined_at = reader "inlined_at" Raw.Debug.inlined_calls
