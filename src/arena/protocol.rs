//! Each game's one-move interface, and the checks of a program's answer.

mod dox;
mod grid;
pub mod refereed;
pub mod sos;
mod unsaved;
