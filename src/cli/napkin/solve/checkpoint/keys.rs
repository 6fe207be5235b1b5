//! Which releases can use each other's caches.

use crate::game::notation::Notated;
use crate::{dots, sos};

pub trait Keyed: Notated {
    /// Rises whenever the game's keys change, or what the bounds under a key mean, or the bytes of an entry.
    const KEYS: u32;
}

impl Keyed for sos::Position {
    const KEYS: u32 = 1;
}

impl Keyed for dots::Position {
    const KEYS: u32 = 1;
}
