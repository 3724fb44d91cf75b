(** {1 Iteration}

    Each of LLVM's lists, such as the functions of a module or the instructions of a block, can be walked in both
    directions: one position at a time, or with an [iter] or a [fold].

    The [fold_left_*] functions and {!fold_right_blocks} find the next element before they call your function, so it may
    delete the current element. The other loops find the next element after your function has returned. They therefore
    visit an element that it inserts next, and raise if it deletes the current element. *)

(** A place in a list, going forwards: the end of a parent, or just before a child. *)
type ('a, 'b) llpos = At_end of 'a | Before of 'b

(** A place in a list, going backwards: the start of a parent, or just after a child. *)
type ('a, 'b) llrev_pos = At_start of 'a | After of 'b

(** {2 Over global variables} *)

val global_begin : llmodule -> (llmodule, llvalue) llpos
(** [global_begin m] is the place before the first global variable of [m]. *)

val global_succ : llvalue -> (llmodule, llvalue) llpos
(** [global_succ x] is the place before the global variable that follows [x]. *)

val global_end : llmodule -> (llmodule, llvalue) llrev_pos
(** [global_end m] is the place after the last global variable of [m]. *)

val global_pred : llvalue -> (llmodule, llvalue) llrev_pos
(** [global_pred x] is the place after the global variable that precedes [x]. *)

val iter_globals : (llvalue -> unit) -> llmodule -> unit
(** [iter_globals f m] calls [f] on each global variable of [m], first to last. *)

val rev_iter_globals : (llvalue -> unit) -> llmodule -> unit
(** [rev_iter_globals f m] calls [f] on each global variable of [m], last to first. *)

val fold_left_globals : ('a -> llvalue -> 'a) -> 'a -> llmodule -> 'a
(** [fold_left_globals f init m] is [List.fold_left] over the global variables of [m]. *)

val fold_right_globals : (llvalue -> 'a -> 'a) -> llmodule -> 'a -> 'a
(** [fold_right_globals f m init] is [List.fold_right] over the global variables of [m]. *)

(** {2 Over functions} *)

val function_begin : llmodule -> (llmodule, llvalue) llpos
(** [function_begin m] is the place before the first function of [m]. *)

val function_succ : llvalue -> (llmodule, llvalue) llpos
(** [function_succ x] is the place before the function that follows [x]. *)

val function_end : llmodule -> (llmodule, llvalue) llrev_pos
(** [function_end m] is the place after the last function of [m]. *)

val function_pred : llvalue -> (llmodule, llvalue) llrev_pos
(** [function_pred x] is the place after the function that precedes [x]. *)

val iter_functions : (llvalue -> unit) -> llmodule -> unit
(** [iter_functions f m] calls [f] on each function of [m], first to last. *)

val rev_iter_functions : (llvalue -> unit) -> llmodule -> unit
(** [rev_iter_functions f m] calls [f] on each function of [m], last to first. *)

val fold_left_functions : ('a -> llvalue -> 'a) -> 'a -> llmodule -> 'a
(** [fold_left_functions f init m] is [List.fold_left] over the functions of [m]. *)

val fold_right_functions : (llvalue -> 'a -> 'a) -> llmodule -> 'a -> 'a
(** [fold_right_functions f m init] is [List.fold_right] over the functions of [m]. *)

(** {2 Over aliases} *)

val alias_begin : llmodule -> (llmodule, llvalue) llpos
(** [alias_begin m] is the place before the first alias of [m]. *)

val alias_succ : llvalue -> (llmodule, llvalue) llpos
(** [alias_succ x] is the place before the alias that follows [x]. *)

val alias_end : llmodule -> (llmodule, llvalue) llrev_pos
(** [alias_end m] is the place after the last alias of [m]. *)

val alias_pred : llvalue -> (llmodule, llvalue) llrev_pos
(** [alias_pred x] is the place after the alias that precedes [x]. *)

val iter_aliases : (llvalue -> unit) -> llmodule -> unit
(** [iter_aliases f m] calls [f] on each alias of [m], first to last. *)

val rev_iter_aliases : (llvalue -> unit) -> llmodule -> unit
(** [rev_iter_aliases f m] calls [f] on each alias of [m], last to first. *)

val fold_left_aliases : ('a -> llvalue -> 'a) -> 'a -> llmodule -> 'a
(** [fold_left_aliases f init m] is [List.fold_left] over the aliases of [m]. *)

val fold_right_aliases : (llvalue -> 'a -> 'a) -> llmodule -> 'a -> 'a
(** [fold_right_aliases f m init] is [List.fold_right] over the aliases of [m]. *)

(** {2 Over ifuncs} *)

val ifunc_begin : llmodule -> (llmodule, llvalue) llpos
(** [ifunc_begin m] is the place before the first ifunc of [m]. *)

val ifunc_succ : llvalue -> (llmodule, llvalue) llpos
(** [ifunc_succ x] is the place before the ifunc that follows [x]. *)

val ifunc_end : llmodule -> (llmodule, llvalue) llrev_pos
(** [ifunc_end m] is the place after the last ifunc of [m]. *)

val ifunc_pred : llvalue -> (llmodule, llvalue) llrev_pos
(** [ifunc_pred x] is the place after the ifunc that precedes [x]. *)

val iter_ifuncs : (llvalue -> unit) -> llmodule -> unit
(** [iter_ifuncs f m] calls [f] on each ifunc of [m], first to last. *)

val rev_iter_ifuncs : (llvalue -> unit) -> llmodule -> unit
(** [rev_iter_ifuncs f m] calls [f] on each ifunc of [m], last to first. *)

val fold_left_ifuncs : ('a -> llvalue -> 'a) -> 'a -> llmodule -> 'a
(** [fold_left_ifuncs f init m] is [List.fold_left] over the ifuncs of [m]. *)

val fold_right_ifuncs : (llvalue -> 'a -> 'a) -> llmodule -> 'a -> 'a
(** [fold_right_ifuncs f m init] is [List.fold_right] over the ifuncs of [m]. *)

(** {2 Over parameters} *)

val param_begin : llvalue -> (llvalue, llvalue) llpos
(** [param_begin f] is the place before the first parameter of [f]. *)

val param_succ : llvalue -> (llvalue, llvalue) llpos
(** [param_succ x] is the place before the parameter that follows [x]. *)

val param_end : llvalue -> (llvalue, llvalue) llrev_pos
(** [param_end f] is the place after the last parameter of [f]. *)

val param_pred : llvalue -> (llvalue, llvalue) llrev_pos
(** [param_pred x] is the place after the parameter that precedes [x]. *)

val iter_params : (llvalue -> unit) -> llvalue -> unit
(** [iter_params g f] calls [g] on each parameter of [f], first to last. *)

val rev_iter_params : (llvalue -> unit) -> llvalue -> unit
(** [rev_iter_params g f] calls [g] on each parameter of [f], last to first. *)

val fold_left_params : ('a -> llvalue -> 'a) -> 'a -> llvalue -> 'a
(** [fold_left_params g init f] is [List.fold_left] over the parameters of [f]. *)

val fold_right_params : (llvalue -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** [fold_right_params g f init] is [List.fold_right] over the parameters of [f]. *)

(** {2 Over blocks} *)

val block_begin : llvalue -> (llvalue, llbasicblock) llpos
(** [block_begin f] is the place before the first block of [f]. *)

val block_succ : llbasicblock -> (llvalue, llbasicblock) llpos
(** [block_succ x] is the place before the block that follows [x]. *)

val block_end : llvalue -> (llvalue, llbasicblock) llrev_pos
(** [block_end f] is the place after the last block of [f]. *)

val block_pred : llbasicblock -> (llvalue, llbasicblock) llrev_pos
(** [block_pred x] is the place after the block that precedes [x]. *)

val iter_blocks : (llbasicblock -> unit) -> llvalue -> unit
(** [iter_blocks g f] calls [g] on each block of [f], first to last. *)

val rev_iter_blocks : (llbasicblock -> unit) -> llvalue -> unit
(** [rev_iter_blocks g f] calls [g] on each block of [f], last to first. *)

val fold_left_blocks : ('a -> llbasicblock -> 'a) -> 'a -> llvalue -> 'a
(** [fold_left_blocks g init f] is [List.fold_left] over the blocks of [f]. *)

val fold_right_blocks : (llbasicblock -> 'a -> 'a) -> llvalue -> 'a -> 'a
(** [fold_right_blocks g f init] is [List.fold_right] over the blocks of [f]. *)

(** {2 Over instructions} *)

val instr_begin : llbasicblock -> (llbasicblock, llvalue) llpos
(** [instr_begin bb] is the place before the first instruction of [bb]. *)

val instr_succ : llvalue -> (llbasicblock, llvalue) llpos
(** [instr_succ x] is the place before the instruction that follows [x]. *)

val instr_end : llbasicblock -> (llbasicblock, llvalue) llrev_pos
(** [instr_end bb] is the place after the last instruction of [bb]. *)

val instr_pred : llvalue -> (llbasicblock, llvalue) llrev_pos
(** [instr_pred x] is the place after the instruction that precedes [x]. *)

val iter_instrs : (llvalue -> unit) -> llbasicblock -> unit
(** [iter_instrs f bb] calls [f] on each instruction of [bb], first to last. *)

val rev_iter_instrs : (llvalue -> unit) -> llbasicblock -> unit
(** [rev_iter_instrs f bb] calls [f] on each instruction of [bb], last to first. *)

val fold_left_instrs : ('a -> llvalue -> 'a) -> 'a -> llbasicblock -> 'a
(** [fold_left_instrs f init bb] is [List.fold_left] over the instructions of [bb]. *)

val fold_right_instrs : (llvalue -> 'a -> 'a) -> llbasicblock -> 'a -> 'a
(** [fold_right_instrs f bb init] is [List.fold_right] over the instructions of [bb]. *)
