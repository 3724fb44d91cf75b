(** Tables keyed by the modern side's handles. The generic hash and comparison would cost more than LLVM's own work. *)

type t = private int

val of_value : Llvm.llvalue -> t
val of_type : Llvm.lltype -> t

val hash : t -> int
(** [hash h] gives nearby numbers to objects that were made one after another, so that a large table stays in the
    cache. *)

(** A table keyed by [Key]. *)
module Table (Key : Hashtbl.HashedType) : sig
  include Hashtbl.S with type key = Key.t

  val memo : 'a t -> key -> (unit -> 'a) -> 'a
  (** [memo] is {!Memo.find}. *)
end
