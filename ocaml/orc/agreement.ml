let is_floating ty = List.mem ty [ "half"; "bfloat"; "float"; "double"; "x86_fp80"; "fp128" ]
let is_scalar ty = is_floating ty || ty.[0] = 'i' || String.starts_with ~prefix:"ptr" ty
let types (shape : Shape.t) = List.map (fun { Shape.ty; _ } -> ty) shape.parameters

(* The two sides would use different registers, or read one in different formats. *)
let clash these those =
  List.compare_lengths these those = 0
  && List.for_all is_scalar (these @ those)
  && List.filter is_floating these <> List.filter is_floating those

let check_call ~user ~needed (callee : Shape.t) (call : Shape.t) =
  let call = if call.result = "void" then { call with result = callee.result } else call in
  if not (Shape.accepts callee call && callee.convention = call.convention) then begin
    let describe (shape : Shape.t) =
      if callee.convention = call.convention then Shape.to_string shape
      else Printf.sprintf "cc %d %s" shape.convention (Shape.to_string shape)
    in
    let message =
      Printf.sprintf "%S is defined as %s, but the module of %S calls it as %s" needed (describe callee) user
        (describe call)
    in
    (* C calls a function that has no prototype as a variadic one. *)
    if not call.is_var_arg && (clash [ callee.result ] [ call.result ] || clash (types callee) (types call)) then
      Fault.refuse Operand_type "%s" message
    else prerr_endline ("warning: " ^ Hidden.as_written message)
  end

(* On Apple's processors the variable arguments of a call are on the stack, where a closure does not look. *)
let hides_arguments (host : Host.t) (closure : Shape.t) (call : Shape.t) =
  call.is_var_arg && List.compare_lengths call.parameters closure.parameters < 0
  && match String.split_on_char '-' host.triple with ("arm64" | "aarch64") :: "apple" :: _ -> true | _ -> false

let check host ~user { Symbol.needed; expected; _ } (defined : Symbol.kind) =
  match (defined, expected) with
  (* A closure reads its arguments as its signature says, so its callers must agree. *)
  | Closure shape, Some { declared; _ } when not (declared.is_var_arg || Shape.accepts shape declared) ->
    Fault.refuse Operand_type "%S is declared as %s, but its closure is %s" needed (Shape.to_string declared)
      (Shape.to_string shape)
  | Closure shape, Some { calls; _ } when List.exists (hides_arguments host shape) calls ->
    Fault.refuse Operand_type "%S is called with variable arguments, but its closure is %s" needed
      (Shape.to_string shape)
  | Function shape, Some { calls; _ } -> List.iter (check_call ~user ~needed shape) calls
  | _ -> ()
