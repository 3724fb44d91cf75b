pub mod calls;
pub mod code;
pub mod dylibs;
pub mod jit;
pub mod listeners;
pub mod modules;
pub mod turns;
