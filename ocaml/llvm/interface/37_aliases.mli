(** {1 Aliases and ifuncs} *)

val add_alias : llmodule -> lltype -> int -> llvalue -> string -> llvalue
(** [add_alias m ty space aliasee name] adds [@name = alias ty, aliasee].
    @raise Misuse unless [aliasee] is a constant pointer in the address space [space]. *)

val lookup_alias : string -> llmodule -> llvalue option
(** [lookup_alias name m] is the alias called [name]. *)

val aliasee : llvalue -> llvalue
(** [aliasee alias] is the address that [alias] stands for. *)

val set_aliasee : llvalue -> llvalue -> unit
(** [set_aliasee target alias] makes [alias] stand for [target].
    @raise Misuse unless [target] is a constant of the type of [alias]. *)

val add_ifunc : llmodule -> lltype -> int -> llvalue -> string -> llvalue
(** [add_ifunc m fty space resolver name] adds [@name = ifunc fty, resolver], a function whose address
    [resolver] returns when the program is loaded. *)

val lookup_ifunc : string -> llmodule -> llvalue option
(** [lookup_ifunc name m] is the ifunc called [name]. *)

val ifunc_resolver : llvalue -> llvalue
(** [ifunc_resolver ifunc] is the function that chooses the address of [ifunc]. *)

val set_ifunc_resolver : llvalue -> llvalue -> unit
(** [set_ifunc_resolver resolver ifunc] makes [resolver] the function that chooses the address of [ifunc]. *)
