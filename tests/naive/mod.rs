//! The rules of both games on plain arrays, sharing no code with the engine.
#![allow(dead_code)] // Each test program uses its own part.

mod dots;
mod sos;

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

#[allow(unused_imports)]
pub use {dots::Dots, sos::Sos};

/// `Display` writes the position as the engine reads it.
pub trait Naive: Clone + Eq + Hash + Display {
    type Move: Copy;

    fn moves(&self) -> Vec<Self::Move>;
    fn after(&self, mv: Self::Move) -> (Self, i32);
    fn name(mv: Self::Move) -> String;
}

fn total(points: i32, rest: i32) -> i32 {
    if points > 0 { points + rest } else { -rest }
}

/// The best margin within `plies`, the first move that gets it, and the positions visited.
pub fn minimax<G: Naive>(position: &G, plies: u32) -> (i32, Option<G::Move>, u64) {
    let (mut best, mut nodes) = (None, 0);
    for mv in if plies == 0 { Vec::new() } else { position.moves() } {
        let (after, points) = position.after(mv);
        let (rest, _, below) = minimax(&after, plies - 1);
        nodes += 1 + below;
        if best.is_none_or(|(value, _)| total(points, rest) > value) {
            best = Some((total(points, rest), mv));
        }
    }
    (best.map_or(0, |(value, _)| value), best.map(|(_, mv)| mv), nodes)
}

/// Exact values by minimax, remembering the positions it has seen and taking no other shortcut.
pub struct Oracle<G>(HashMap<G, i32>);

impl<G: Naive> Oracle<G> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn value(&mut self, position: &G) -> i32 {
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        let value = position.moves().into_iter().map(|mv| self.value_of(position, mv)).max().unwrap_or(0);
        self.0.insert(position.clone(), value);
        value
    }

    pub fn value_of(&mut self, position: &G, mv: G::Move) -> i32 {
        let (after, points) = position.after(mv);
        total(points, self.value(&after))
    }

    pub fn move_values(&mut self, position: &G) -> Vec<(String, i32)> {
        position.moves().into_iter().map(|mv| (G::name(mv), self.value_of(position, mv))).collect()
    }
}

/// Makes `moves` moves. With chance `care` a move scores if it can and else offers nothing.
pub fn play_down<G: Naive>(mut position: G, moves: usize, care: f64, rng: &mut fastrand::Rng) -> G {
    for _ in 0..moves {
        let mut choices = position.moves();
        rng.shuffle(&mut choices);
        let scores = |position: &G, mv| position.after(mv).1 > 0;
        let is_safe = |mv: &G::Move| {
            let after = position.after(*mv).0;
            !after.moves().into_iter().any(|reply| scores(&after, reply))
        };
        let careful = || {
            choices
                .iter()
                .copied()
                .find(|&mv| scores(&position, mv))
                .or_else(|| choices.iter().copied().find(is_safe))
        };
        let mv = (rng.f64() < care).then(careful).flatten().unwrap_or(choices[0]);
        position = position.after(mv).0;
    }
    position
}
