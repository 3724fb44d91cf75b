(** The text of numbers and strings, turned into their values. *)

open Syntax

val decimal : string -> integer
(** [decimal text] reads digits after an optional minus sign. *)

val hexadecimal : signed:bool -> string -> integer
(** [hexadecimal ~signed digits] reads what follows [u0x] or [s0x], in quadratic time. *)

val hex_float : string -> string -> float_bits option
(** [hex_float format digits] reads what follows [0x], where [format] is [""] or one of [HRKLM].
    Surplus digits count as they do in LLVM. It is [None] for a number too large for a format of 16 bits. *)

val unescape : string -> string
(** [unescape text] decodes the escapes in [text]: two backslashes, or a backslash and two hexadecimal digits. Any other
    backslash is kept. *)
