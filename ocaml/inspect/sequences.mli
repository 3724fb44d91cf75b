(** A sequence reads the IR as you consume it, and reads it again each time that you traverse it. While you hold an
    element, you may delete or move it or any other element. An element that you insert between the current one and its
    old successor is skipped, unless that successor has been removed too. *)

open Llvm

val functions : llmodule -> llvalue Seq.t
(** [functions m] is the functions of [m], declarations included. *)

val globals : llmodule -> llvalue Seq.t
(** [globals m] is the global variables of [m]. *)

val aliases : llmodule -> llvalue Seq.t
(** [aliases m] is the aliases of [m]. *)

val ifuncs : llmodule -> llvalue Seq.t
(** [ifuncs m] is the ifuncs of [m]. *)

val arguments : llvalue -> llvalue Seq.t
(** [arguments f] is the parameters of the function [f]. *)

val blocks : llvalue -> llbasicblock Seq.t
(** [blocks f] is the blocks of the function [f], its entry first. *)

val instructions : llbasicblock -> llvalue Seq.t
(** [instructions b] is the instructions of [b]. *)

val function_instructions : llvalue -> llvalue Seq.t
(** [function_instructions f] is the instructions of each block of the function [f]. *)

val module_instructions : llmodule -> llvalue Seq.t
(** [module_instructions m] is the instructions of each function of [m]. *)

val operands : llvalue -> lluse Seq.t
(** [operands v] is the operand slots of an instruction or a constant; {!Operand} reads them. *)

val uses : llvalue -> lluse Seq.t
(** [uses v] is the slots that hold [v], the latest first. LLVM lists none for a number, [null] or [undef]. *)

val users : llvalue -> llvalue Seq.t
(** [users v] is the instructions and constants that use [v], each once. *)

val successors : llbasicblock -> llbasicblock Seq.t
(** [successors b] is the target of each edge from [b], so a block may appear twice. An unfinished block has none. *)

val predecessors : llbasicblock -> llbasicblock Seq.t
(** [predecessors b] is the source of each edge to [b], so a block may appear twice. *)
