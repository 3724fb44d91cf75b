//! Sets of debug flags.

use llvm_sys::debuginfo::*;

#[ocaml_name("Llvm_debuginfo.lldiflags")]
pub type DiFlags = i32;

#[ocaml_name("Llvm_debuginfo.DIFlag.t")]
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum DiFlag {
    Zero, Private, Protected, Public, FwdDecl, AppleBlock, ReservedBit4, Virtual, Artificial, Explicit, Prototyped,
    ObjcClassComplete, ObjectPointer, Vector, StaticMember, LValueReference, RValueReference, Reserved,
    SingleInheritance, MultipleInheritance, VirtualInheritance, IntroducedVirtual, BitField, NoReturn,
    TypePassByValue, TypePassByReference, EnumClass, FixedEnum, Thunk, NonTrivial, BigEndian, LittleEndian,
    IndirectVirtualBase, Accessibility, PtrToMemberRep,
}

#[binding]
pub fn diflags_get(flag: DiFlag) -> DiFlags {
    match flag {
        DiFlag::Zero => LLVMDIFlagZero,
        DiFlag::Private => LLVMDIFlagPrivate,
        DiFlag::Protected => LLVMDIFlagProtected,
        DiFlag::Public => LLVMDIFlagPublic,
        DiFlag::FwdDecl => LLVMDIFlagFwdDecl,
        DiFlag::AppleBlock => LLVMDIFlagAppleBlock,
        DiFlag::ReservedBit4 => LLVMDIFlagReservedBit4,
        DiFlag::Virtual => LLVMDIFlagVirtual,
        DiFlag::Artificial => LLVMDIFlagArtificial,
        DiFlag::Explicit => LLVMDIFlagExplicit,
        DiFlag::Prototyped => LLVMDIFlagPrototyped,
        DiFlag::ObjcClassComplete => LLVMDIFlagObjcClassComplete,
        DiFlag::ObjectPointer => LLVMDIFlagObjectPointer,
        DiFlag::Vector => LLVMDIFlagVector,
        DiFlag::StaticMember => LLVMDIFlagStaticMember,
        DiFlag::LValueReference => LLVMDIFlagLValueReference,
        DiFlag::RValueReference => LLVMDIFlagRValueReference,
        DiFlag::Reserved => LLVMDIFlagReserved,
        DiFlag::SingleInheritance => LLVMDIFlagSingleInheritance,
        DiFlag::MultipleInheritance => LLVMDIFlagMultipleInheritance,
        DiFlag::VirtualInheritance => LLVMDIFlagVirtualInheritance,
        DiFlag::IntroducedVirtual => LLVMDIFlagIntroducedVirtual,
        DiFlag::BitField => LLVMDIFlagBitField,
        DiFlag::NoReturn => LLVMDIFlagNoReturn,
        DiFlag::TypePassByValue => LLVMDIFlagTypePassByValue,
        DiFlag::TypePassByReference => LLVMDIFlagTypePassByReference,
        DiFlag::EnumClass | DiFlag::FixedEnum => LLVMDIFlagEnumClass,
        DiFlag::Thunk => LLVMDIFlagThunk,
        DiFlag::NonTrivial => LLVMDIFlagNonTrivial,
        DiFlag::BigEndian => LLVMDIFlagBigendian,
        DiFlag::LittleEndian => LLVMDIFlagLittleEndian,
        DiFlag::IndirectVirtualBase => LLVMDIFlagIndirectVirtualBase,
        DiFlag::Accessibility => LLVMDIFlagAccessibility,
        DiFlag::PtrToMemberRep => LLVMDIFlagPtrToMemberRep,
    }
}

#[binding]
pub fn diflags_set(flags: DiFlags, flag: DiFlag) -> DiFlags {
    flags | diflags_get(flag)
}

/// Access and inheritance are numbers of two bits each: `Public` is not `Private` and `Protected`.
#[binding]
pub fn diflags_test(flags: DiFlags, flag: DiFlag) -> bool {
    use DiFlag::*;
    let bits = diflags_get(flag);
    match flag {
        Zero => flags == bits,
        Accessibility | PtrToMemberRep => flags & bits != 0,
        Private | Protected | Public => flags & LLVMDIFlagAccessibility == bits,
        SingleInheritance | MultipleInheritance | VirtualInheritance => flags & LLVMDIFlagPtrToMemberRep == bits,
        _ => flags & bits == bits,
    }
}
