//! The evaluation with weights of its own.

use napkin::dots::{Line, Position};
use napkin::unstable::POINT;
use napkin::unstable::dots::{self, ControlFight, Features, PHASES, PerTerm, TERMS};
use napkin_tools::Regression;

use crate::games::{Family, opener_gets};
use crate::network::Network;

/// How much the board after the best-looking line matters, beside each of the others.
const CHOSEN_IMPORTANCE: f64 = 10.0;

/// Pulls the weight of a term that a phase rarely sees towards zero.
const RIDGE: f64 = 3.0;

pub struct Model {
    pub weights: [PerTerm; PHASES.len()],
    pub network: Network,
}

impl Model {
    pub fn new(network: Network) -> Self {
        Self { weights: [[0; TERMS.len()]; PHASES.len()], network }
    }

    pub fn estimate(&self, features: &Features) -> i32 {
        features.estimate_by(|fight| self.judge(fight))
    }

    fn judge(&self, fight: &ControlFight) -> i32 {
        let weigh =
            |shapes: &[u16]| (self.network.weigh(fight.outlook(), shapes).result * POINT as f32) as i32;
        fight.weighted(&self.weights) + fight.faded(weigh)
    }

    /// The best-looking line and its value.
    pub fn search(&self, position: &Position, plies: u32) -> (Line, i32) {
        dots::best_line(position, plies, &|features| self.estimate(features))
    }

    /// Fits the terms by least squares. A search meets the boards that look best to it, whose estimates
    /// flatter them, so those are then counted again.
    pub fn fit_terms(&mut self, families: &[Family]) {
        let mut regressions = [Regression::new(RIDGE); PHASES.len()];
        for importance in [1.0, CHOSEN_IMPORTANCE] {
            for family in families {
                let chosen = family
                    .iter()
                    .max_by_key(|label| opener_gets(label.offer, label.fight.weighted(&self.weights)));
                let labels =
                    if importance == 1.0 { family } else { chosen.map_or(&[][..], std::slice::from_ref) };
                for label in labels {
                    if let Some(phase) = label.fight.phase() {
                        regressions[phase].observe(
                            label.fight.counts().map(f64::from),
                            label.value.into(),
                            importance,
                        );
                    }
                }
            }
            self.weights =
                regressions.map(|regression| regression.solve().map(|weight| weight.round() as i32));
        }
    }
}
