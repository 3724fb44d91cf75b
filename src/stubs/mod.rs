//! The bindings: a folder a library, a file a topic. Every `pub fn` below is an OCaml function; helpers are
//! private or `pub(crate)`. A module's alias is its OCaml name, and one with no alias joins its parent.

#[doc(alias = "Llvm_all_backends")]
pub mod all_backends;
#[doc(alias = "Llvm_analysis")]
pub mod analysis;
#[doc(alias = "Llvm_bitreader")]
pub mod bitreader;
#[doc(alias = "Llvm_bitwriter")]
pub mod bitwriter;
#[doc(alias = "Llvm_debuginfo")]
pub mod debuginfo;
#[doc(alias = "Llvm_disassembler")]
pub mod disassembler;
#[doc(alias = "Llvm_executionengine")]
pub mod executionengine;
#[doc(alias = "Llvm_irreader")]
pub mod irreader;
#[doc(alias = "Llvm_linker")]
pub mod linker;
#[doc(alias = "Llvm")]
pub mod llvm;
#[doc(alias = "Llvm_mdbuilder")]
pub mod mdbuilder;
#[doc(alias = "Llvm_object")]
pub mod object;
#[doc(alias = "Llvm_orc")]
pub mod orc;
#[doc(alias = "Llvm_passbuilder")]
pub mod passbuilder;
#[doc(alias = "Llvm_remarks")]
pub mod remarks;
#[doc(alias = "Llvm_target")]
pub mod target;
#[doc(alias = "Llvm_transform_utils")]
pub mod transform_utils;
