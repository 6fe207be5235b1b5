//! A match score, its 95% interval over pairs of games, and the Elo difference that it stands for.

const Z_95: f64 = 1.959_964;

/// An estimate within its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub estimate: f64,
    pub high: f64,
}

/// The two games of an opening are not independent, so together they are one observation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    /// Pairs by their half points, 0 to 4.
    pub whole: [u64; 5],
    /// Games whose opening was not played from the other side, by their half points.
    pub lone: [u64; 3],
}

impl Pairs {
    /// The half points of one or both games of an opening.
    pub fn add(&mut self, halves: &[usize]) {
        match *halves {
            [one, other] => self.whole[one + other] += 1,
            [one] => self.lone[one] += 1,
            _ => {}
        }
    }

    /// Wilson's interval around a share of the points, for as many independent games as would spread
    /// like these pairs.
    pub fn interval_around(&self, mean: f64) -> Option<Interval> {
        let groups = [(2.0, &self.whole[..]), (1.0, &self.lone[..])];
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            let cells = groups
                .iter()
                .flat_map(|&(games, counts)| counts.iter().zip(0..).map(move |cell| (games, cell)));
            cells.map(|(games, (&count, halves))| count as f64 * term(games, f64::from(halves) / 2.0)).sum()
        };
        let games = sum(&|games, _| games);
        if games == 0.0 {
            return None;
        }
        let spread = sum(&|games, points| (points - games * mean).powi(2));
        let widest = sum(&|games, _| games * games * mean * (1.0 - mean));
        // Leaning a little to the widest spread keeps a few identical pairs from claiming certainty.
        let trials = games * games / sum(&|games, _| games * games) * (widest + 4.0) / (spread + 4.0);
        let pull = Z_95 * Z_95 / trials;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let radius = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let low = if mean == 0.0 { 0.0 } else { centre - radius };
        let high = if mean == 1.0 { 1.0 } else { centre + radius };
        Some(Interval { low, estimate: mean, high })
    }
}

/// How far above its opponents a player with this score is rated; infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_sweep_has_wilsons_interval_over_its_pairs() {
        let score = Pairs { whole: [0, 0, 0, 0, 10], lone: [0; 3] }.interval_around(1.0).unwrap();
        assert_eq!((score.estimate, score.high), (1.0, 1.0));
        assert!((score.low - 10.0 / 13.8415).abs() < 1e-4);
        assert!((elo(0.75) - 190.85).abs() < 0.01);
    }

    #[test]
    fn intervals_hold_the_true_score_95_times_in_100_and_are_not_lax() {
        let mut rng = fastrand::Rng::with_seed(1);
        // Independent games, openings that decide the game, rare upsets, and pairs that go together.
        for weights in [[1, 0, 2, 0, 1], [1, 0, 18, 0, 1], [0, 0, 1, 1, 18], [3, 0, 0, 0, 7]] {
            let bag: Vec<usize> = (0..5).flat_map(|halves| vec![halves; weights[halves]]).collect();
            let truth = bag.iter().sum::<usize>() as f64 / bag.len() as f64 / 4.0;
            for (count, most) in [(10, 2000), (1000, 1960)] {
                let mut covers = || {
                    let mut pairs = Pairs::default();
                    (0..count).for_each(|_| pairs.whole[bag[rng.usize(..bag.len())]] += 1);
                    let halves: u64 = pairs.whole.iter().zip(0..).map(|(count, halves)| count * halves).sum();
                    pairs
                        .interval_around(halves as f64 / f64::from(4 * count))
                        .is_some_and(|score| (score.low..=score.high).contains(&truth))
                };
                let covered = (0..2000).filter(|_| covers()).count();
                assert!((1830..=most).contains(&covered), "{weights:?}, {count} pairs: {covered} of 2000");
            }
        }
    }
}
