(** LLVM's intermediate representation: types, values, modules, and the builder that makes instructions.

    This has all of the official bindings' [Llvm], under the same names and types, and the rest of LLVM's C
    API beside it. After [open Llvm], one of the added names can shadow a name of yours that was defined
    before the [open]. *)

(** {1:conventions Conventions}

    {b Names.} [build_*] inserts an instruction, and takes its operands, a name for the result ([""] for
    none) and the builder. If every operand is a constant, it may give a constant instead. [const_*] makes a
    constant, [*_type] a type, and [string_of_*] the text of IR.

    {b Handles.} Contexts, modules, types, values, blocks, metadata and attributes are handles. One object
    always has the same handle, so [=], [==], [compare] and [Hashtbl] work on them, even once the object is
    gone.

    {b Checks.} Every function raises {!Misuse} if an argument is dead, is of the wrong kind (a constant for a
    function, say) or is out of range, if its arguments belong to different contexts, or if a name holds a NUL
    byte. The comments below mention only what is particular to a function. A refused call changes nothing. IR
    that is merely unfinished is never refused: that is the verifier's job. Ill-typed constants that LLVM folds to a
    valid one, as in any cast of zero, give that constant, with a warning if it probably hides a bug.
    {!set_type_checks} lets other ill-typed IR through.

    {b Ownership.} A context owns its types, constants, metadata and modules, and a module its globals and
    their code. Builders are collected; memory buffers are disposed by hand.

    {b Threads.} A context serves one thread at a time, and different contexts work in parallel. *)

(** {1 Handles} *)

type llcontext
(** The owner of a set of modules, and of the types and constants that they share. *)

type llmodule
(** A unit of compilation: functions, global variables and metadata. *)

type llmetadata
(** A metadata node, string or wrapped value, or null. *)

type lltype
(** A type. Equal types of one context are one object; named structs are each their own. *)

type llvalue
(** Anything that can be an operand: a constant, global, parameter, block or instruction. *)

type lldbgrecord
(** A note before an instruction that tells a debugger where a variable is. *)

type lluse
(** One operand slot of one user. Compare uses with [=]. *)

type llbasicblock
(** A sequence of instructions that, once finished, ends in a terminator. *)

type llbuilder
(** A position in a block, and the debug location to give the instructions built there. *)

type llattrkind
(** The number of an attribute that LLVM knows by name. *)

type llattribute
(** A property of a function, a result or a parameter, such as [nounwind]. *)

type llmemorybuffer
(** Bytes for LLVM to read, or that it wrote. *)

type llmdkind
(** The number of a kind of attached metadata, such as [!tbaa]. *)
