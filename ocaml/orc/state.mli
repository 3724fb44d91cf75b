(** The state of a JIT. ORC does not report which code is linked to which, and a symbol that it once failed to link
    stays failed. So code waits here until all that it needs is defined, and the links are recorded as it is handed to
    ORC.

    All of it changes only under the JIT's lock. That lock is never held while the user's code runs, or while a user's
    module is compiled. *)

type jit = {
  engine : Raw.Engine.t;
  compiler : Compiler.t;
  system : string list;  (** ORC's dylibs that end every link order. *)
  dylibs : (string, dylib) Hashtbl.t;
  codes : (int, code) Hashtbl.t;
  trampolines : (Shape.t option * Shape.t, int64) Hashtbl.t;
  trampolines_dylib : string Lazy.t;
  copies : (Digest.t, int) Hashtbl.t;  (** How often each module with hidden names was added. *)
  outside : life;  (** The state of the symbols that belong to no [code]. *)
  mutable transform : (Llvm.llmodule -> unit) option;
  mutable jobs : job list;
  mutable last_id : int;
}

and dylib = {
  jit : jit;
  name : string;
  symbols : (string, (Symbol.definition * code) list) Hashtbl.t;  (** The one in force comes first. *)
  mutable links : dylib list;
  mutable libraries : string list;
  mutable generators : (string -> unit) list;
  trackers : (int, tracker) Hashtbl.t;
  mutable default : tracker option;
}

and tracker = { key : int; dylib : dylib; mutable members : code list; mutable is_removed : bool }

(** One unit of added code: a module, a part or a stub of a lazy module, an object file, a closure or an address. *)
and code = {
  id : int;
  home : dylib;
  life : life;
  users : (int, code) Hashtbl.t;
  mutable definitions : Symbol.definition list;
  mutable needs : code list;
  mutable stage : stage;
  mutable resources : int list;  (** What the engine frees when this is removed. *)
  mutable hooks : (Source.phase * int * string) list;
}

and stage =
  | Waiting of (transform:(Llvm.llmodule -> unit) option -> Compiler.output)
  | Prepared of prepared
  | Linked

and prepared = { uses : Symbol.use list; hand_over : unit -> int }

(** [running] counts the calls under way, and is negative once no more may start. *)
and life = { running : int Atomic.t; mutable death : (Llvm.Cause.t * string) option }

(** What a thread is doing without the lock. *)
and job = {
  thread : int;
  task : task;
  mutable in_user_code : bool;
  mutable awaited_ms : int;
  mutable has_company : bool;  (** Whether another thread has had a job at the same time. *)
  mutable is_over : bool;
}

and task = Compiling of int | Generating of { dylib : string; symbol : string }
