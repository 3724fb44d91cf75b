//! Which objects are alive: the table of handles, contexts, and every way in which IR can die.

pub mod buffer;
pub mod builder;
pub mod busy;
mod classes;
pub mod context;
pub mod deletion;
pub mod dependents;
pub mod diagnostics;
pub mod dibuilder;
pub mod foreign;
pub mod handle;
pub mod hidden_globals;
mod leaf;
pub mod lending;
pub mod local_scopes;
pub mod loose;
pub mod modules;
pub mod phi_index;
pub mod printer;
pub mod records;
pub mod resource;
pub mod scope;
pub mod table;
pub mod temporaries;
pub mod use_handle;
pub mod visit;
pub mod watch;
