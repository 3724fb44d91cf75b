(** The text of numbers and strings, turned into their values. *)

open Syntax

val decimal : string -> integer
(** [decimal text] reads digits after an optional minus sign. *)

val hexadecimal : signed:bool -> string -> integer
(** [hexadecimal ~signed digits] reads what follows [u0x] or [s0x], in quadratic time. *)

val hex_float : string -> string -> float_bits option
(** [hex_float format digits] reads what follows [0x], where [format] is [""] or one of [HRKLM].
    It is [None] if there are more digits than the format has. *)

val unescape : string -> string
(** [unescape text] undoes a backslash before another, or before two hexadecimal digits. Any other stays. *)
