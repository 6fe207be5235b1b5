//! What is known of every small cluster of junctions, as a fixed table.
//!
//! The tool `dots_clusters` writes `clusters.bin`: a palette of 256 three-byte [`ClusterValue`]s, then three
//! equal runs of bytes. The XOR of a cluster's byte in each run is its place in the palette. Every
//! cluster that a board can hold is in the table, so no keys are stored.

use crate::bits::mix;

/// The most spare lines of a cluster in the table. A junction has one for each line beyond two.
pub const MAX_SPARE: usize = 5;

/// The bytes of the palette.
pub const PALETTE_BYTES: usize = 3 * 256;

const TABLE: &[u8] = include_bytes!("clusters.bin");

/// A cluster, with its junctions numbered from 0 in any order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cluster {
    /// For each junction, a three-bit count of its outer chains, those that are long or lead out, of each length; 3 stands for any long one.
    outer: [u16; MAX_SPARE],
    /// Two-bit counts of the short chains between two junctions.
    between: [[u8; MAX_SPARE]; MAX_SPARE],
}

/// A cluster's part in the fight for control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClusterValue {
    /// Its value as a heap of Nim, when the player who runs out of short chains to cut loses.
    pub nim: u8,
    /// The boxes that the winner of that fight gives up here, as sacrifices and to keep control
    /// later, when the rest of the board has an even and an odd Nim value.
    pub toll: [u8; 2],
}

impl Cluster {
    /// Adds a chain that is long, or that leads out of the cluster.
    #[inline]
    pub fn add_outer(&mut self, junction: usize, length: u16) {
        self.outer[junction] += 1 << (3 * length.min(3));
    }

    /// Adds one direction of a short chain between two junctions.
    #[inline]
    pub fn add_inner(&mut self, from: usize, to: usize, length: u16) {
        self.between[from][to] += 1 << (2 * length);
    }

    /// A hash that the numbering does not change: each junction takes in its neighbours', three times.
    #[inline]
    pub fn key(&self, junctions: usize) -> u64 {
        let mut hashes = self.outer.map(|outer| mix(u64::from(outer) + 1));
        for _ in 0..3 {
            let before = hashes;
            for (hash, inner) in hashes.iter_mut().zip(&self.between).take(junctions) {
                // Squared, so that two chains to one junction differ from one each to twins.
                let weighed = |(&count, hash): (&u8, u64)| hash.wrapping_mul(u64::from(count).pow(2) * 2);
                *hash = mix(inner.iter().zip(before).map(weighed).fold(*hash, u64::wrapping_add));
            }
        }
        hashes.into_iter().take(junctions).fold(0, u64::wrapping_add)
    }

    /// Meaningful for a connected cluster of at most [`MAX_SPARE`] spare lines, with at most one
    /// long chain at each junction.
    #[inline]
    pub fn value(&self, junctions: usize) -> ClusterValue {
        let (palette, runs) = TABLE.split_at(PALETTE_BYTES);
        let [a, b, c] = slots(self.key(junctions), runs.len() / 3);
        let entry = &palette[3 * usize::from(runs[a] ^ runs[b] ^ runs[c])..];
        ClusterValue { nim: entry[0], toll: [entry[1], entry[2]] }
    }
}

/// A key's place in each of three runs of `run` bytes.
#[inline]
pub fn slots(key: u64, run: usize) -> [usize; 3] {
    let within = |word: u64| (((word & 0xffff_ffff) * run as u64) >> 32) as usize;
    [within(key), run + within(key >> 32), 2 * run + within(mix(key))]
}
