(** The fields that each class of specialised metadata takes. *)

type kind = {
  expected : string;  (** What the field holds, in words. *)
  admits : Syntax.field_value -> bool;
  required : bool;
}

val fields : Keyword.Di_class.t -> (Keyword.Di_field.t * kind) list
(** [fields class_] is every field of [class_], with what it may hold. *)
