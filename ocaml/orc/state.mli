(** What a JIT holds. ORC does not say who is linked to whom, and a symbol that
    it once failed to link stays failed. So code waits here until all that it
    needs is defined, and the links are recorded as it is handed over. *)

type jit = {
  engine : Raw.Engine.t;
  machine : Llvm_target.TargetMachine.t;
  layout : string;
  system : string list;  (** ORC's dylibs that end every link order. *)
  dylibs : (string, dylib) Hashtbl.t;
  codes : (int, code) Hashtbl.t;
  trampolines : (Shape.t option * Shape.t, int64) Hashtbl.t;
  outside : life;  (** Of the symbols that belong to no code. *)
  mutable transform : (Llvm.llmodule -> unit) option;
  mutable linking : int;
  mutable last_id : int;
}

and dylib = {
  jit : jit;
  name : string;
  symbols : (string, (Symbol.definition * code) list) Hashtbl.t;  (** The one in force comes first. *)
  mutable links : dylib list;
  mutable libraries : string list;
  mutable generators : (string -> unit) list;
  mutable generating : string list;
  trackers : (int, tracker) Hashtbl.t;
  mutable default : tracker option;
}

and tracker = { key : int; dylib : dylib; mutable members : code list; mutable is_removed : bool }

(** A module, an object file, a closure or an address. *)
and code = {
  id : int;
  home : dylib;
  definitions : Symbol.definition list;
  life : life;
  users : (int, code) Hashtbl.t;
  mutable needs : code list;
  mutable stage : stage;
  mutable resources : int list;  (** What the engine frees when this is removed. *)
  mutable hooks : (Source.phase * int * string) list;
  mutable storage : Obj.t option;
}

and stage =
  | Waiting of (unit -> prepared)
  | Preparing
  | Prepared of prepared
  | Linked

and prepared = { uses : Symbol.use list; hand_over : unit -> int }
and life = { running : int Atomic.t; mutable death : (Llvm.Cause.t * string) option }
