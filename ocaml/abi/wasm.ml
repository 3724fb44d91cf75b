open Passing

(* The one scalar or vector that fills a shape. *)
let rec singleton (shape : Shape.t) =
  match shape.form with
  | Array (element, count) -> if count = 1 then singleton element else None
  | Struct _ | Union _ -> (
      match Shape.members shape with
      | [ (_, member) ] when member.size = shape.size -> singleton member
      | _ -> None)
  | _ -> Some shape

let pass ~otherwise (shape : Shape.t) =
  if not (Shape.is_aggregate shape) then scalar shape
  else if shape.size = 0 then Ignored
  else match singleton shape with Some only -> piece only.ty | None -> otherwise

let rules =
  { result = pass ~otherwise:Indirect; argument = (fun ~named:_ shape -> pass ~otherwise:(On_stack shape.align) shape) }
