(* Runs items on the JIT. Each function is a module under a tracker of its own,
   so that it can be removed and defined again. *)

open Ast
module Orc = Llvm_orc

type definition = { prototype : prototype; body : expression; callees : string list; tracker : Orc.Tracker.t }

type t = {
  jit : Orc.t;
  start_debug : Llvm.llmodule -> Debug.t option;
  definitions : (string, definition) Hashtbl.t;
  mutable arities : Codegen.arities;
}

let create ~optimised ~debug ~start_debug =
  let jit = Orc.create ~debug () in
  if optimised then Orc.set_transform jit Machine.optimise;
  (* In a dylib behind the main one, so that a program may define its own. *)
  let prelude = Orc.Dylib.create jit "prelude" in
  let define (name, closure) =
    Orc.define_closure ~tracker:(Orc.Tracker.default prelude) jit name
      Orc.Signature.(double @-> returning double) closure
  in
  List.iter define Prelude.closures;
  Orc.Dylib.set_link_order (Orc.Dylib.main jit) [ prelude ];
  { jit; start_debug; arities = Prelude.arities; definitions = Hashtbl.create 64 }

let callers session name =
  let collect caller { callees; _ } found =
    if caller <> name && List.mem name callees then caller :: found else found
  in
  Hashtbl.fold collect session.definitions []

(* Replaces any function of that name, but only once the new one is known to be right. *)
let install session prototype body =
  let name = prototype.name.text in
  Machine.with_module name @@ fun m ->
  let debug = session.start_debug m in
  ignore (Codegen.define ?debug m session.arities prototype body);
  Option.iter Debug.finish debug;
  let callees = Llvm.fold_left_functions (fun names f -> Llvm.value_name f :: names) [] m in
  Option.iter (fun old -> Orc.Tracker.remove old.tracker) (Hashtbl.find_opt session.definitions name);
  let tracker = Orc.Tracker.create (Orc.Dylib.main session.jit) in
  Orc.add_module ~tracker session.jit m;
  Hashtbl.replace session.definitions name { prototype; body; callees; tracker }

(* Compiled code holds its callees' addresses, so all that reaches [name] is added afresh. *)
let refresh_callers session name =
  let seen = Hashtbl.create 8 in
  let rec refresh caller =
    if not (Hashtbl.mem seen caller) then begin
      Hashtbl.add seen caller ();
      let { prototype; body; _ } = Hashtbl.find session.definitions caller in
      if caller <> name then install session prototype body;
      List.iter refresh (callers session caller)
    end
  in
  refresh name

let evaluate session at body =
  let name = "expression.0" in
  install session (nullary name at) body;
  let { tracker; _ } = Hashtbl.find session.definitions name in
  Hashtbl.remove session.definitions name;
  Fun.protect ~finally:(fun () -> Orc.Tracker.remove tracker) @@ fun () ->
  match Orc.get_function session.jit name Orc.Signature.(void @-> returning double) with
  | run -> run ()
  | exception Llvm.Misuse { message; _ } -> error at "%s" message

let handle session = function
  | Extern prototype ->
    Codegen.check_arity prototype session.arities;
    session.arities <- Codegen.with_prototype prototype session.arities
  | Definition (prototype, body) ->
    let name = prototype.name.text in
    let is_called = Codegen.Names.mem name session.arities && callers session name <> [] in
    if is_called then Codegen.check_arity prototype session.arities;
    install session prototype body;
    session.arities <- Codegen.with_prototype prototype session.arities;
    if is_called then refresh_callers session name
  | Expression (at, body) -> Prelude.print_value (evaluate session at body)
