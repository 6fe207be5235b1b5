//! A position inside the search.

use super::keys::key_part;
use super::lanes::Lanes;
use super::net::Net;
use crate::dots::structure::{Endgame, Offer};
use crate::search::exact::Key;

/// A quiet position with a junction, told by how it follows from its parent.
#[derive(Clone, Copy)]
pub struct Node {
    pub key: Key,
    pub independent: Endgame,
    /// The junctions and the boxes in their chains.
    pub net_boxes: i16,
    /// Which of the parent's choices was opened, or `None` if it has the parent's net.
    pub choice: Option<u8>,
    pub offer: Offer,
}

impl Node {
    /// The position of `net` itself.
    #[inline(always)]
    pub fn root<V: Lanes, const N: usize>(net: &Net<V, N>, independent: Endgame, net_boxes: i16) -> Self {
        let key = net.key(&net.renumbered(), 0).plus(key_part(independent));
        Self { key, independent, net_boxes, choice: None, offer: Offer::chain(0) }
    }

    /// The child that is left when an independent chain or loop is opened.
    #[inline(always)]
    pub fn beside(&self, independent: Endgame, offer: Offer) -> Self {
        let key = self.key.minus(key_part(self.independent)).plus(key_part(independent));
        Self { key, independent, net_boxes: self.net_boxes, choice: None, offer }
    }

    /// No value is further from zero than this, and every value has its parity.
    #[inline(always)]
    pub fn boxes(&self) -> i32 {
        i32::from(self.net_boxes) + self.independent.boxes()
    }
}

/// The least number from `value` on that has the parity of `boxes`.
#[inline(always)]
pub fn with_parity(value: i32, boxes: i32) -> i32 {
    value + ((value ^ boxes) & 1)
}
