(** Copies and edits IR with LLVM's own utilities, which keep phis and debug info right.

    A function here raises {!Llvm.Misuse}, and changes nothing, if the IR that it must read is unfinished or
    inconsistent: a block with no terminator, a phi that lacks an entry for an edge, an instruction or a block in no
    function. The rest of the function is not read, so it may be in any state and costs no time, except where a comment
    below says that the function must be valid.

    When an edit frees a value, its handle dies, and using it raises. All other handles stay valid. If a builder is
    positioned before an instruction that moves to another block, position it again.

    All these functions work inside a pass. In a function pass, those that would edit another function raise, as do
    {!clone_function} and {!delete_function_body}. *)

open Llvm

(** {1 Copying and inlining} *)

val clone_module : llmodule -> llmodule
(** [clone_module m] is a new module of the same context, with the contents of [m].
    @raise Llvm.Misuse if [m] uses a global of another module, or one of its
    functions uses an instruction, a block or a parameter from outside it. *)

val clone_function : ?name:string -> ?map:(llvalue * llvalue) list -> llvalue -> llvalue
(** [clone_function ~name ~map f] is a copy of [f] at the end of its module, with its blocks and instructions in the
    same order and its own [DISubprogram]. [name] defaults to the name of [f], and gets a suffix if it is taken.

    Each pair [(old, by)] of [map] puts [by] wherever the copy would use [old]. A parameter of [f] maps to a constant,
    and the copy does not have that parameter. A function maps to a function, and any other global to a global.
    @raise Llvm.Misuse if [f] is invalid or an intrinsic, or the values of a pair differ in type or are not of the kinds
    above. *)

val inline_call : llvalue -> (unit, string) result
(** [inline_call call] replaces a [call] or an [invoke] with the body of its callee, whatever that costs and even if it
    is [noinline]. [call] is freed, and the phis of its landing pad may be too. The copied locations say where they were
    inlined.

    [Error] says why nothing was done: the call is indirect, say, or the callee has no body or uses [va_start].

    If the callee has several blocks, the instructions after [call] move to a new one. So to inline many calls of a long
    block, start with the last. A call that is [musttail], or in or around a funclet, needs a valid caller.
    @raise Llvm.Misuse if the callee is invalid, or both functions have debug info and [call] has no location. *)

(** {1 Blocks} *)

val split_block : ?name:string -> llvalue -> llbasicblock
(** [split_block i] moves the instruction [i] and all after it to a new block, which it returns, and ends the old block
    with a branch there. Phis and exception pads stay where they are: if [i] is one, the split comes after them.
    @raise Llvm.Misuse on a [catchswitch], or between a [musttail] call and its [ret]. *)

val split_edge : ?name:string -> llbasicblock -> llbasicblock -> llbasicblock
(** [split_edge source target] is a new block that only branches to [target]. Every edge from [source] to [target] now
    goes through it.
    @raise Llvm.Misuse if there is no such edge, it comes from an [indirectbr], or it leads to an exception pad. *)

val merge_into_predecessor : llbasicblock -> bool
(** [merge_into_predecessor b] moves the instructions of [b] to the end of its predecessor. [b] is freed, with its phis
    and the branch to it. It does nothing, and is [false], unless one block leads to [b], by a [br] or a [switch] that
    leads nowhere else, and the address of [b] is not taken.
    @raise Llvm.Misuse if a phi names [b] and is not in a successor of it. *)

(** {1 Deleting} *)

val remove_unreachable_blocks : llvalue -> bool
(** [remove_unreachable_blocks f] deletes the blocks that the entry of [f] does not lead to, with their entries in phis,
    and tells whether there were any. They need no terminators.
    @raise Llvm.Misuse if an instruction that stays, other than a phi, uses one that would be deleted. *)

val delete_if_dead : llvalue -> bool
(** [delete_if_dead i] deletes the instruction [i] if it has no uses and no effect, then the operands that this leaves
    dead, and so on. It tells whether [i] was deleted. Where it can, a debug record of a deleted value is rewritten to
    compute it from the operands. *)

val delete_dead_instructions : llvalue -> bool
(** [delete_dead_instructions f] applies {!delete_if_dead} to every instruction of the function [f], and tells whether
    any was deleted. *)

val delete_function_body : llvalue -> unit
(** [delete_function_body f] makes [f] an external declaration, with no comdat, personality or metadata. Its parameters
    and its callers stay.
    @raise Llvm.Misuse if something outside [f] uses its blocks, instructions or parameters. *)

(** {1 Instructions} *)

val set_incoming : int -> llvalue * llbasicblock -> llvalue -> unit
(** [set_incoming n (value, block) phi] changes an entry of [phi], counted from 0 as in {!Llvm.incoming}. *)

val remove_incoming : int -> llvalue -> unit
(** [remove_incoming n phi] removes an entry. The others keep their order, and [phi] stays even if it has none left. *)

val replace_uses_if : (lluse -> bool) -> llvalue -> llvalue -> unit
(** [replace_uses_if is_chosen old by] asks [is_chosen] about each use of [old] by an instruction, and then puts [by] in
    those that it chose. Constants, globals and debug records keep [old]. LLVM lists no uses of a plain constant, such
    as an integer.
    @raise Llvm.Misuse if the two differ in type. *)

val move_instruction : llvalue -> (llbasicblock, llvalue) llpos -> unit
(** [move_instruction i position] moves [i] within its function. Debug records stay where they were. In another block,
    [i] loses its location, so that a debugger does not show a line that may not run; a call gets line 0. *)

(** {1 SSA form} *)

val is_promotable : llvalue -> bool
(** [is_promotable v] is whether [v] is an [alloca] that is only loaded and stored whole, and never as [volatile]. *)

val promote_allocas : llvalue list -> unit
(** [promote_allocas slots] replaces these [alloca]s of one function, and their loads and stores, with values and phis.
    The [#dbg_declare] of each is deleted, and [#dbg_value] records take its place. Each call walks the function.
    @raise Llvm.Misuse if the function is invalid, or one of [slots] is not promotable. *)

val build_ssa : ?name:string -> lltype -> (llvalue * llbasicblock) list -> llbasicblock list -> llvalue list
(** [build_ssa ~name ty definitions blocks] is the value of a new variable at the start of each of [blocks], for which
    it adds phis called [name]. Each pair [(value, block)] of [definitions] gives the variable's value at the end of
    that block. On a path with no definition it is [poison]. *)

(** {1 A module's lists}

    LLVM keeps each of these lists in a global variable, such as [llvm.used]. Each function here replaces that variable
    with a longer one, so the handle of the old variable dies. It raises if the variable has uses, or is not of the form
    that LLVM documents. *)

val append_to_used : llvalue list -> llmodule -> unit
(** [append_to_used globals m] adds named globals of [m] to [llvm.used], so that neither passes nor the linker drop
    them. *)

val append_to_compiler_used : llvalue list -> llmodule -> unit
(** [append_to_compiler_used globals m] adds named globals of [m] to [llvm.compiler.used], so that passes keep them. The
    linker may still drop them. *)

val append_to_constructors : ?priority:int -> ?key:llvalue -> llvalue -> unit
(** [append_to_constructors f] makes the function [f] run before [main]. A lower [priority] runs earlier; it goes from 0
    to 65535, the default. With a global as [key], [f] runs only if the linker keeps that global. *)

val append_to_destructors : ?priority:int -> ?key:llvalue -> llvalue -> unit
(** [append_to_destructors f] is like {!append_to_constructors}, but makes [f] run at exit, where a lower [priority]
    runs later. *)
