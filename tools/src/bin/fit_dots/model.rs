//! The evaluation with weights of its own, and perhaps with one part left out.

use napkin::Error;
use napkin::unstable::POINT;
use napkin::unstable::dots::{self, ControlFight, Features, PHASES, PerTerm, Rest, TERMS, weighted};
use napkin_tools::Regression;

use crate::positions::{Sample, after};

/// Each round looks ahead from its own share of the samples, with the weights of the round before.
const ROUNDS: usize = 5;

/// How much a sample's own counts matter, beside those found by looking ahead from it.
const STATIC_IMPORTANCE: f64 = 0.3;

/// Pulls the weight of a term that a phase rarely sees towards zero.
const RIDGE: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Omission {
    Nothing,
    Captures,
    Declining,
    Endgames,
    /// Who wins control, and the toll.
    Table,
    EveryTerm,
    Term(usize),
}

pub struct Model {
    pub weights: [PerTerm; PHASES.len()],
    omission: Omission,
}

fn weights_of(regression: Regression<{ TERMS.len() }>) -> PerTerm {
    regression.solve().map(|weight| weight.round() as i32)
}

impl Model {
    /// First fits each sample's estimate to its value. But a search sees only the positions that
    /// look best to it, and those flatter; so the estimate after one ply is then fitted as well.
    pub fn fit(samples: &[Sample], omission: Omission) -> Result<Self, Error> {
        let mut model = Self { weights: [[0; TERMS.len()]; PHASES.len()], omission };
        let mut regressions = [Regression::new(RIDGE); PHASES.len()];
        for sample in samples {
            if let Rest::Contested(fight) = dots::features(&sample.position).rest {
                let (phase, counts) = model.view(&fight);
                regressions[phase].observe(
                    counts.map(f64::from),
                    (sample.value * POINT).into(),
                    STATIC_IMPORTANCE,
                );
            }
        }
        for share in samples.chunks(samples.len().div_ceil(ROUNDS)) {
            model.weights = regressions.map(weights_of);
            for sample in share {
                model.look_ahead(sample, &mut regressions)?;
            }
        }
        model.weights = regressions.map(weights_of);
        Ok(model)
    }

    /// Asks that the position after the best-looking line explain the sample's value.
    fn look_ahead(
        &self,
        sample: &Sample,
        regressions: &mut [Regression<{ TERMS.len() }>],
    ) -> Result<(), Error> {
        let line = dots::best_line(&sample.position, 1, &|features| self.estimate(features));
        let features = dots::features(&after(&sample.position, line)?.0);
        if let Rest::Contested(fight) = features.rest {
            // Samples have nothing to capture, so the line passed the turn.
            let miss = -sample.value * POINT - self.estimate(&features);
            let rest = self.judge(&fight);
            let declines =
                self.omission != Omission::Declining && features.offer.gain_by_declining(rest, POINT) > 0;
            let (phase, counts) = self.view(&fight);
            regressions[phase].observe(
                counts.map(f64::from),
                f64::from(if declines { rest - miss } else { rest + miss }),
                1.0,
            );
        }
        Ok(())
    }

    pub fn estimate(&self, features: &Features) -> i32 {
        let mut features = *features;
        match (self.omission, features.rest) {
            (Omission::Captures, _) => features.offer = Default::default(),
            (Omission::Declining, _) => features.offer.declinable = 0,
            (Omission::Endgames, Rest::Endgame(_)) => features.rest = Rest::Open,
            _ => {}
        }
        features.estimate_by(|fight| self.judge(fight))
    }

    fn judge(&self, fight: &ControlFight) -> i32 {
        let (phase, counts) = self.view(fight);
        weighted(&self.weights[phase], &counts)
    }

    fn view(&self, fight: &ControlFight) -> (usize, PerTerm) {
        let fight = match self.omission {
            Omission::Table => {
                ControlFight { unlisted_spare: fight.spare, clusters: 0, nim: 0, toll: 0, ..*fight }
            }
            _ => *fight,
        };
        let mut counts = fight.counts();
        match self.omission {
            Omission::Term(term) => counts[term] = 0,
            Omission::EveryTerm => counts.fill(0),
            _ => {}
        }
        (fight.phase(), counts)
    }
}
