//! What the player's network says of the openings of a large node: how likely each is to reach the target,
//! and how much work its proof would be. The network needs a board, so the largest nodes keep one beside their net.

use std::cell::RefCell;

use super::children::Opening;
use super::weights::WORK;
use crate::bits::Bits;
use crate::dots::board::Board;
use crate::dots::geometry::Geometry;
use crate::dots::network::graph::Graph;
use crate::dots::network::layers::WIDTH;
use crate::dots::network::{Activity, Network, chance, odds, output_for};
use crate::dots::structure::{Chain, Chains, take_all};
use crate::search::rules::{MoveId, Rules};

/// A quiet board that the network can judge.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    geometry: &'a Geometry<u64>,
    pub board: Board<u64>,
}

/// What [`WORK`] applies to: the network's inner numbers for an opening, and then its output for the target.
pub struct Features(pub [f32; WORK.len()]);

impl Features {
    /// That the opening reaches the target.
    pub fn chance(&self) -> f32 {
        chance(self.0[WORK.len() - 1])
    }

    /// In proportion to the work of its proof, divided by the chance that there is one.
    pub fn cost(&self) -> f32 {
        odds(WORK.iter().zip(&self.0).map(|(weight, feature)| weight * feature).sum()) / self.chance()
    }
}

impl<'a> Adviser<'a> {
    /// On a single row of boxes the network costs more than it saves.
    pub fn of<B: Bits>(chains: Chains<'a, B>) -> Option<Self> {
        let Chains { geometry, board: &board } = chains.in_one_word()?;
        (geometry.size.rows.min(geometry.size.columns) > 2).then_some(Self { geometry, board })
    }

    /// A line of the chain. There is none if it stands for several independent ones that the search has merged.
    pub fn line(&self, opening: Opening) -> Option<MoveId> {
        let chains = Chains::of(self.geometry, &self.board);
        match opening {
            Opening::AtJunction { junction, chain } => {
                chains.free_lines(chains.junctions().nth(junction)?).nth(chain)
            }
            Opening::Independent(offer) => {
                let mut independent = chains.all().filter(Chain::is_independent);
                independent.find(|chain| i32::from(chain.boxes) == offer.boxes).map(|chain| chain.opener)
            }
        }
    }

    /// The board when the chain has been opened and taken.
    pub fn after(&self, opening: Opening) -> Option<Self> {
        let opened = self.geometry.play(&self.board, self.line(opening)?).0;
        Some(Self { board: take_all(self.geometry, &opened).1, ..*self })
    }

    /// The highest value that the board more likely reaches than not.
    pub fn likely_value(&self) -> i32 {
        let (outputs, boxes) =
            (self.judged(|_, activity| activity.board()), self.geometry.reach(&self.board));
        let is_likely = |&target: &i32| outputs[output_for(target, boxes)] > 0.0;
        (2 - boxes..=boxes).step_by(2).filter(is_likely).last().unwrap_or(-boxes)
    }

    /// Runs the network once, and lets `ask` look up any openings.
    pub fn consult<T>(&self, target: i32, ask: impl FnOnce(&dyn Fn(Opening) -> Option<Features>) -> T) -> T {
        let output = output_for(target, self.geometry.reach(&self.board));
        self.judged(|graph, activity| {
            ask(&|opening| {
                let line = self.line(opening)?;
                let ends_in_line = |chain: &Chain| chain.ends.iter().flatten().any(|end| end.line == line);
                let chain =
                    graph.chains.iter().position(|chain| chain.opener == line || ends_in_line(chain))?;
                let mut features = [activity.opening(chain)[output]; WORK.len()];
                features[..2 * WIDTH].copy_from_slice(&activity.inner(chain));
                Some(Features(features))
            })
        })
    }

    fn judged<T>(&self, read: impl FnOnce(&Graph, &Activity) -> T) -> T {
        thread_local!(static ACTIVITY: RefCell<Activity> = RefCell::default());
        let graph = Graph::of(self.geometry, &self.board);
        ACTIVITY.with_borrow_mut(|activity| {
            Network::fitted().judge(&graph, activity);
            read(&graph, activity)
        })
    }
}
