(** Opcodes. Unlike [Llvm.Opcode.t], this type has a constructor for every opcode of LLVM 22. *)

type t =
  | Ret | Br | Switch | IndirectBr | Invoke | Resume | Unreachable | CleanupRet | CatchRet | CatchSwitch | CallBr
  | FNeg | Add | FAdd | Sub | FSub | Mul | FMul | UDiv | SDiv | FDiv | URem | SRem | FRem | Shl | LShr | AShr
  | And | Or | Xor | Alloca | Load | Store | GetElementPtr | Fence | AtomicCmpXchg | AtomicRMW
  | Trunc | ZExt | SExt | FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt | PtrToInt | PtrToAddr | IntToPtr
  | BitCast | AddrSpaceCast | CleanupPad | CatchPad | ICmp | FCmp | PHI | Call | Select | UserOp1 | UserOp2 | VAArg
  | ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue | LandingPad | Freeze

(** The classes of LLVM's language reference. [Memory] runs from [Alloca] to [AtomicRMW] above. *)
type category = Terminator | Unary | Binary | Memory | Cast | Other

val of_instruction : Llvm.llvalue -> t
(** [of_instruction i] is the opcode of [i]. *)

val name : t -> string
(** [name op] is [op] as IR spells it, such as ["getelementptr"]. *)

val category : t -> category
(** [category op] is the class of [op]. *)
