type ('a, 'b) llpos = At_end of 'a | Before of 'b
type ('a, 'b) llrev_pos = At_start of 'a | After of 'b

module type STEPS = sig
  type parent
  type child

  val singular : string
  val plural : string
  val first : parent -> child
  val last : parent -> child
  val next : child -> child
  val previous : child -> child
  val parent : child -> parent
end

let is_end child = Obj.repr child == Obj.repr 0

module Make (Steps : STEPS) = struct
  open Steps
  open Errors

  let step_name suffix = Printf.sprintf "Llvm.%s_%s" singular suffix
  let loop_name prefix = Printf.sprintf "Llvm.%s_%s" prefix plural

  let position name step owner ~found ~ended =
    let name = step_name name in
    fun from ->
      let child = on_behalf_of name step from in
      if is_end child then ended (owner from) else found child

  let forwards name step owner = position name step owner ~found:(fun c -> Before c) ~ended:(fun p -> At_end p)
  let backwards name step owner = position name step owner ~found:(fun c -> After c) ~ended:(fun p -> At_start p)
  let begin_ = forwards "begin" first Fun.id
  let succ = forwards "succ" next parent
  let end_ = backwards "end" last Fun.id
  let pred = backwards "pred" previous parent

  (* The official loops differ in whether they step before or after calling [f], and programs depend on it. *)
  let rec call_then_step name step f acc child =
    if is_end child then acc
    else
      let acc = f acc child in
      match step child with
      | child -> call_then_step name step f acc child
      | exception e -> blame_step name e

  let rec step_then_call name step f acc child =
    if is_end child then acc
    else
      match step child with
      | ahead -> step_then_call name step f (f acc child) ahead
      | exception e -> blame_step name e

  let forwards loop name f acc parent = loop name next f acc (on_behalf_of name first parent)
  let backwards loop name f acc parent = loop name previous f acc (on_behalf_of name last parent)
  let iter_name = loop_name "iter" and rev_iter_name = loop_name "rev_iter"
  let left_name = loop_name "fold_left" and right_name = loop_name "fold_right"
  let iter f parent = forwards call_then_step iter_name (fun () child -> f child) () parent
  let rev_iter f parent = backwards call_then_step rev_iter_name (fun () child -> f child) () parent
  let fold_left f acc parent = forwards step_then_call left_name f acc parent
  let fold_right f parent acc = backwards call_then_step right_name (fun acc child -> f child acc) acc parent
  let fold_right_stepping_first f parent acc = backwards step_then_call right_name (fun acc child -> f child acc) acc parent
end
