//! Reading and editing instructions.

pub mod accesses;
pub mod attachments;
pub mod calls;
pub mod exceptions;
pub mod flags;
pub mod general;
pub mod terminators;
