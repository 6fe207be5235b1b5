//! All that the page shows of a game without a search.

use serde::Serialize;

use crate::draw::drawing::{Cell, Drawing};
use crate::draw::shapes::{Shape, Shaped};
use crate::game::notation::{Notated, Notation};
use crate::game::transcript::Transcript;

/// A move as the page sends it back, and as it shows it.
#[derive(Clone, Debug, Serialize)]
pub struct NamedMove {
    name: String,
    label: String,
}

impl NamedMove {
    pub fn new<G: Notated>(position: &G, mv: G::Move, notation: Notation) -> Self {
        Self { name: position.write_move(mv, Notation::Dots), label: position.write_move(mv, notation) }
    }
}

#[derive(Debug, Serialize)]
pub struct View {
    drawing: Drawing,
    shapes: Vec<Shape>,
    /// In the order of `Game::moves`.
    legal: Vec<LegalMove>,
    /// Of the whole game.
    plies: Vec<Ply>,
    side: usize,
    scores: [u64; 2],
    /// Whether every point so far has an owner.
    scored: bool,
    saved: String,
}

#[derive(Debug, Serialize)]
struct LegalMove {
    #[serde(flatten)]
    mv: NamedMove,
    cell: Cell,
}

#[derive(Debug, Serialize)]
struct Ply {
    #[serde(flatten)]
    mv: NamedMove,
    side: usize,
    points: u32,
}

impl View {
    /// The game after `at` of its moves.
    pub fn new<G: Notated + Shaped>(game: &Transcript<G>, at: usize, notation: Notation) -> Self {
        let position = &game.positions()[at];
        let named = |mv| NamedMove::new(position, mv, notation);
        let plies = game.history().iter().zip(game.points());
        Self {
            drawing: position.drawing(&game.history()[..at]),
            shapes: position.shapes(),
            legal: position
                .moves()
                .into_iter()
                .map(|mv| LegalMove { mv: named(mv), cell: position.cell_of(mv) })
                .collect(),
            plies: plies
                .map(|(played, &points)| Ply { mv: named(played.mv), side: played.side, points })
                .collect(),
            side: game.side_after(at),
            scores: game.scores_after(at),
            scored: position.lead().is_some(),
            saved: game.as_arguments(),
        }
    }
}
