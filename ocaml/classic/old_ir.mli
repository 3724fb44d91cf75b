(** The types that IR with typed pointers gives to its symbols and instructions. LLVM's own readers drop the pointees,
    so {!Old_text} and {!Old_bitcode} read the source a second time for them. *)

type id = int
(** A type, by its place in {!field-types}. Only the fields of a named struct refer to a later place. *)

type ty =
  | Plain of Llvm.lltype  (** A type with no other inside it, which may be [ptr]. *)
  | Pointer of { pointee : id; space : int }
  | Array of { length : int; element : id }
  | Vector of { length : int; element : id }
  | Struct of { packed : bool; fields : id array }
  | Function of { variadic : bool; result_and_parameters : id array }
  | Named of { name : string; fields : id array option }  (** A numbered struct has the empty name. *)
  | Unreadable

(** The instructions that state a type. It is the type of the result, except that an [Alloca] states its allocated type
    and a [Gep] its source type. A [Cast] is a [bitcast], an [inttoptr] or an [addrspacecast]. *)
type instruction = Alloca | Gep | Load | Cast | Phi | Call | Va_arg | Landing_pad

type symbol_kind = Variable | Routine | Alias | Ifunc

type symbol = { kind : symbol_kind; name : string; content : id; body : (instruction * id) list }
(** [content] is what the symbol points to. A [Call] in [body] may state the type of its function. *)

type t = { types : ty array; symbols : symbol list }
(** The symbols of each kind are in the order of the source. *)
