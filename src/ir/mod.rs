//! LLVM's objects as stubs see them. Holding one proves that it is alive and of its kind.

pub mod builder;
pub mod bundles;
mod culprits;
pub mod dibuilder;
pub mod instructions;
pub mod kinds;
mod layout;
pub mod node_kinds;
pub mod nodes;
pub mod objects;
pub mod phi_index;
pub mod scope;
pub mod strays;
mod symbols;
pub mod temporaries;
pub mod types;
pub mod uses;
pub mod value;
pub mod variants;
