//! Making instructions with a builder.

pub mod aggregates;
pub mod arithmetic;
pub mod atomics;
pub mod calls;
pub mod casts;
pub mod control;
pub mod exceptions;
pub mod memory;
pub mod state;
