//! The variant types of `Llvm_debuginfo`.

use llvm_sys::debuginfo::*;

variant! {
    #[ocaml_name("Llvm_debuginfo.DWARFSourceLanguageKind.t")]
    #[llvm(LLVMDWARFSourceLanguage)]
    pub enum DWARFSourceLanguageKind {
        C89 = LLVMDWARFSourceLanguageC89,
        C = LLVMDWARFSourceLanguageC,
        Ada83 = LLVMDWARFSourceLanguageAda83,
        C_plus_plus = LLVMDWARFSourceLanguageC_plus_plus,
        Cobol74 = LLVMDWARFSourceLanguageCobol74,
        Cobol85 = LLVMDWARFSourceLanguageCobol85,
        Fortran77 = LLVMDWARFSourceLanguageFortran77,
        Fortran90 = LLVMDWARFSourceLanguageFortran90,
        Pascal83 = LLVMDWARFSourceLanguagePascal83,
        Modula2 = LLVMDWARFSourceLanguageModula2,
        LLVMJava = LLVMDWARFSourceLanguageJava,
        C99 = LLVMDWARFSourceLanguageC99,
        Ada95 = LLVMDWARFSourceLanguageAda95,
        Fortran95 = LLVMDWARFSourceLanguageFortran95,
        PLI = LLVMDWARFSourceLanguagePLI,
        ObjC = LLVMDWARFSourceLanguageObjC,
        ObjC_plus_plus = LLVMDWARFSourceLanguageObjC_plus_plus,
        UPC = LLVMDWARFSourceLanguageUPC,
        D = LLVMDWARFSourceLanguageD,
        LLVMPython = LLVMDWARFSourceLanguagePython,
        LLVMOpenCL = LLVMDWARFSourceLanguageOpenCL,
        Go = LLVMDWARFSourceLanguageGo,
        Modula3 = LLVMDWARFSourceLanguageModula3,
        Haskell = LLVMDWARFSourceLanguageHaskell,
        C_plus_plus_03 = LLVMDWARFSourceLanguageC_plus_plus_03,
        C_plus_plus_11 = LLVMDWARFSourceLanguageC_plus_plus_11,
        OCaml = LLVMDWARFSourceLanguageOCaml,
        Rust = LLVMDWARFSourceLanguageRust,
        C11 = LLVMDWARFSourceLanguageC11,
        Swift = LLVMDWARFSourceLanguageSwift,
        Julia = LLVMDWARFSourceLanguageJulia,
        Dylan = LLVMDWARFSourceLanguageDylan,
        C_plus_plus_14 = LLVMDWARFSourceLanguageC_plus_plus_14,
        Fortran03 = LLVMDWARFSourceLanguageFortran03,
        Fortran08 = LLVMDWARFSourceLanguageFortran08,
        RenderScript = LLVMDWARFSourceLanguageRenderScript,
        BLISS = LLVMDWARFSourceLanguageBLISS,
        LLVMMips_Assembler = LLVMDWARFSourceLanguageMips_Assembler,
        GOOGLE_RenderScript = LLVMDWARFSourceLanguageGOOGLE_RenderScript,
        BORLAND_Delphi = LLVMDWARFSourceLanguageBORLAND_Delphi,
    }
}

variant! {
    #[ocaml_name("Llvm_debuginfo.DWARFNewerLanguageKind.t")]
    #[llvm(LLVMDWARFSourceLanguage)]
    pub enum DWARFNewerLanguageKind {
        Kotlin = LLVMDWARFSourceLanguageKotlin,
        Zig = LLVMDWARFSourceLanguageZig,
        Crystal = LLVMDWARFSourceLanguageCrystal,
        C_plus_plus_17 = LLVMDWARFSourceLanguageC_plus_plus_17,
        C_plus_plus_20 = LLVMDWARFSourceLanguageC_plus_plus_20,
        C17 = LLVMDWARFSourceLanguageC17,
        Fortran18 = LLVMDWARFSourceLanguageFortran18,
        Ada2005 = LLVMDWARFSourceLanguageAda2005,
        Ada2012 = LLVMDWARFSourceLanguageAda2012,
        HIP = LLVMDWARFSourceLanguageHIP,
        Assembly = LLVMDWARFSourceLanguageAssembly,
        C_sharp = LLVMDWARFSourceLanguageC_sharp,
        Mojo = LLVMDWARFSourceLanguageMojo,
        GLSL = LLVMDWARFSourceLanguageGLSL,
        GLSL_ES = LLVMDWARFSourceLanguageGLSL_ES,
        HLSL = LLVMDWARFSourceLanguageHLSL,
        OpenCL_CPP = LLVMDWARFSourceLanguageOpenCL_CPP,
        CPP_for_OpenCL = LLVMDWARFSourceLanguageCPP_for_OpenCL,
        SYCL = LLVMDWARFSourceLanguageSYCL,
        Ruby = LLVMDWARFSourceLanguageRuby,
        Move = LLVMDWARFSourceLanguageMove,
        Hylo = LLVMDWARFSourceLanguageHylo,
        Metal = LLVMDWARFSourceLanguageMetal,
    }
}

/// The official type is closed, so the newer languages have one of their own.
#[ocaml_name("Llvm_debuginfo.language")]
pub enum SourceLanguage {
    Official(DWARFSourceLanguageKind),
    Newer(DWARFNewerLanguageKind),
}

variant! {
    #[ocaml_name("Llvm_debuginfo.DWARFEmissionKind.t")]
    #[llvm(LLVMDWARFEmissionKind)]
    pub enum DWARFEmissionKind {
        None = LLVMDWARFEmissionKindNone,
        Full = LLVMDWARFEmissionKindFull,
        LineTablesOnly = LLVMDWARFEmissionKindLineTablesOnly,
    }
}

variant! {
    #[ocaml_name("Llvm_debuginfo.ChecksumKind.t")]
    #[llvm(LLVMChecksumKind)]
    pub enum ChecksumKind {
        MD5 = CSK_MD5,
        SHA1 = CSK_SHA1,
        SHA256 = CSK_SHA256,
    }
}

variant! {
    #[ocaml_name("Llvm_debuginfo.MacroKind.t")]
    #[llvm(LLVMDWARFMacinfoRecordType)]
    pub enum MacroKind {
        Define = LLVMDWARFMacinfoRecordTypeDefine,
        Undefine = LLVMDWARFMacinfoRecordTypeMacro,
    }
}

variant! {
    #[ocaml_name("Llvm_debuginfo.MetadataKind.t")]
    #[llvm(LLVMMetadataKind)]
    pub enum MetadataKind {
        MDStringMetadataKind = LLVMMDStringMetadataKind,
        ConstantAsMetadataMetadataKind = LLVMConstantAsMetadataMetadataKind,
        LocalAsMetadataMetadataKind = LLVMLocalAsMetadataMetadataKind,
        DistinctMDOperandPlaceholderMetadataKind = LLVMDistinctMDOperandPlaceholderMetadataKind,
        MDTupleMetadataKind = LLVMMDTupleMetadataKind,
        DILocationMetadataKind = LLVMDILocationMetadataKind,
        DIExpressionMetadataKind = LLVMDIExpressionMetadataKind,
        DIGlobalVariableExpressionMetadataKind = LLVMDIGlobalVariableExpressionMetadataKind,
        GenericDINodeMetadataKind = LLVMGenericDINodeMetadataKind,
        DISubrangeMetadataKind = LLVMDISubrangeMetadataKind,
        DIEnumeratorMetadataKind = LLVMDIEnumeratorMetadataKind,
        DIBasicTypeMetadataKind = LLVMDIBasicTypeMetadataKind,
        DIDerivedTypeMetadataKind = LLVMDIDerivedTypeMetadataKind,
        DICompositeTypeMetadataKind = LLVMDICompositeTypeMetadataKind,
        DISubroutineTypeMetadataKind = LLVMDISubroutineTypeMetadataKind,
        DIFileMetadataKind = LLVMDIFileMetadataKind,
        DICompileUnitMetadataKind = LLVMDICompileUnitMetadataKind,
        DISubprogramMetadataKind = LLVMDISubprogramMetadataKind,
        DILexicalBlockMetadataKind = LLVMDILexicalBlockMetadataKind,
        DILexicalBlockFileMetadataKind = LLVMDILexicalBlockFileMetadataKind,
        DINamespaceMetadataKind = LLVMDINamespaceMetadataKind,
        DIModuleMetadataKind = LLVMDIModuleMetadataKind,
        DITemplateTypeParameterMetadataKind = LLVMDITemplateTypeParameterMetadataKind,
        DITemplateValueParameterMetadataKind = LLVMDITemplateValueParameterMetadataKind,
        DIGlobalVariableMetadataKind = LLVMDIGlobalVariableMetadataKind,
        DILocalVariableMetadataKind = LLVMDILocalVariableMetadataKind,
        DILabelMetadataKind = LLVMDILabelMetadataKind,
        DIObjCPropertyMetadataKind = LLVMDIObjCPropertyMetadataKind,
        DIImportedEntityMetadataKind = LLVMDIImportedEntityMetadataKind,
        DIMacroMetadataKind = LLVMDIMacroMetadataKind,
        DIMacroFileMetadataKind = LLVMDIMacroFileMetadataKind,
        DICommonBlockMetadataKind = LLVMDICommonBlockMetadataKind,
        DIStringTypeMetadataKind = LLVMDIStringTypeMetadataKind,
        DIGenericSubrangeMetadataKind = LLVMDIGenericSubrangeMetadataKind,
        DIArgListMetadataKind = LLVMDIArgListMetadataKind,
        DIAssignIDMetadataKind = LLVMDIAssignIDMetadataKind,
        DISubrangeTypeMetadataKind = LLVMDISubrangeTypeMetadataKind,
        DIFixedPointTypeMetadataKind = LLVMDIFixedPointTypeMetadataKind,
    }
}
