(** {1 Building vector and aggregate operations} *)

val build_extractelement : llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_extractelement v index name b] is element [index] of the vector [v], or poison if [index] is past its end.
    @raise Misuse unless [index] is an integer. *)

val build_insertelement : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_insertelement v x index name b] is the vector [v] with [x] as element [index].
    @raise Misuse unless [x] has the type of a lane and [index] is an integer. *)

val build_shufflevector : llvalue -> llvalue -> llvalue -> string -> llbuilder -> llvalue
(** [build_shufflevector v w mask name b] picks lanes from [v] followed by [w], vectors of one type.
    @raise Misuse unless [mask] is a constant vector of integers, each a lane's number, undef or poison. *)

val build_extractvalue : llvalue -> int -> string -> llbuilder -> llvalue
(** [build_extractvalue a n name b] is member [n] of the struct or array [a].
    @raise Misuse if [a] has no such member. *)

val build_insertvalue : llvalue -> llvalue -> int -> string -> llbuilder -> llvalue
(** [build_insertvalue a x n name b] is the struct or array [a] with [x] as member [n].
    @raise Misuse unless [a] has such a member, of the type of [x], or if the result would be a constant of
    more than 2{^ 24} elements. *)
