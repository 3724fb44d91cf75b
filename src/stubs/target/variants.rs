use llvm_sys::{target::LLVMByteOrdering, target_machine::*};

variant! {
    #[ocaml_name("Llvm_target.Endian.t")]
    #[llvm(LLVMByteOrdering)]
    pub enum Endian { Big = LLVMBigEndian, Little = LLVMLittleEndian }
}

variant! {
    #[ocaml_name("Llvm_target.CodeGenOptLevel.t")]
    #[llvm(LLVMCodeGenOptLevel)]
    pub enum OptLevel {
        None = LLVMCodeGenLevelNone, Less = LLVMCodeGenLevelLess, Default = LLVMCodeGenLevelDefault,
        Aggressive = LLVMCodeGenLevelAggressive,
    }
}

variant! {
    #[ocaml_name("Llvm_target.RelocMode.t")]
    #[llvm(LLVMRelocMode)]
    pub enum RelocMode {
        Default = LLVMRelocDefault, Static = LLVMRelocStatic, PIC = LLVMRelocPIC, DynamicNoPIC = LLVMRelocDynamicNoPic,
    }
}

variant! {
    #[ocaml_name("Llvm_target.AnyRelocMode.t")]
    #[llvm(LLVMRelocMode)]
    pub enum AnyRelocMode {
        Default = LLVMRelocDefault, Static = LLVMRelocStatic, PIC = LLVMRelocPIC, DynamicNoPIC = LLVMRelocDynamicNoPic,
        ROPI = LLVMRelocROPI, RWPI = LLVMRelocRWPI, ROPI_RWPI = LLVMRelocROPI_RWPI,
    }
}

variant! {
    #[ocaml_name("Llvm_target.CodeModel.t")]
    #[llvm(LLVMCodeModel)]
    pub enum CodeModel {
        Default = LLVMCodeModelDefault, JITDefault = LLVMCodeModelJITDefault, Small = LLVMCodeModelSmall,
        Kernel = LLVMCodeModelKernel, Medium = LLVMCodeModelMedium, Large = LLVMCodeModelLarge,
    }
}

variant! {
    #[ocaml_name("Llvm_target.AnyCodeModel.t")]
    #[llvm(LLVMCodeModel)]
    pub enum AnyCodeModel {
        Default = LLVMCodeModelDefault, JITDefault = LLVMCodeModelJITDefault, Tiny = LLVMCodeModelTiny,
        Small = LLVMCodeModelSmall, Kernel = LLVMCodeModelKernel, Medium = LLVMCodeModelMedium,
        Large = LLVMCodeModelLarge,
    }
}

variant! {
    #[ocaml_name("Llvm_target.CodeGenFileType.t")]
    #[llvm(LLVMCodeGenFileType)]
    pub enum FileType { AssemblyFile = LLVMAssemblyFile, ObjectFile = LLVMObjectFile }
}

variant! {
    #[ocaml_name("Llvm_target.GlobalISelAbortMode.t")]
    #[llvm(LLVMGlobalISelAbortMode)]
    pub enum AbortMode {
        Enable = LLVMGlobalISelAbortEnable, Disable = LLVMGlobalISelAbortDisable,
        DisableWithDiag = LLVMGlobalISelAbortDisableWithDiag,
    }
}

#[ocaml_name("Llvm_target.FloatABI.t")]
#[derive(Clone, Copy, PartialEq)]
pub enum FloatAbi {
    Soft,
    Hard,
}
