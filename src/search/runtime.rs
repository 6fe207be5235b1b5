//! What a search runs on: its limits, its memory and its threads.

pub mod budget;
pub mod memory;
pub mod monitor;
pub mod threads;
